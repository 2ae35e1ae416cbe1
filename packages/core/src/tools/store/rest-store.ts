import { valueAt } from '../../paths/select.js'
import type { Counter } from '../../tokens/counter.js'
import type { Value, ValueObject } from '../../value/value.js'
import type { Packed, PackOptions } from '../pack/pack-options.js'
import { packAny } from '../pack/pack-output.js'
import { reshape } from '../pack/reshape.js'
import type { ToolResult } from '../tool-error.js'
import { toolError } from '../tool-error.js'

export const REST_TOOL = {
  name: 'toonsmith_more',
  description:
    'Returns more of a result that was cut to fit its token budget, without calling the original tool again.',
  inputSchema: {
    type: 'object',
    properties: {
      id: { type: 'string', description: 'The id that the cut result gave, e.g. "r1".' },
      offset: { type: 'integer', minimum: 0, description: 'Where to go on, as in "next: offset=20".' },
      path: {
        type: 'string',
        description: 'A part that was cut or left out, as the result named it, e.g. "items[3].body".',
      },
    },
    required: ['id'],
  },
  annotations: { readOnlyHint: true },
}

const MOST_RESULTS = 100
const MOST_CHARACTERS = 32 * 2 ** 20

interface Kept {
  value: Value
  options: PackOptions
  size: number
}

/** Keeps the results that a budget has cut, and forgets the least recently used beyond its bounds. */
export class RestStore {
  private readonly kept = new Map<string, Kept>()
  private size = 0
  private serial = 0

  constructor(private readonly count: Counter) {}

  /** Packs a value that is known not to fit, with a word on how to get the rest. `size` is its length as text. */
  packFirstPage(value: Value, options: PackOptions, size: number): Packed {
    if (size > MOST_CHARACTERS)
      return packAny(value, { ...options, next: ['The rest is too large to keep. Ask for less.'] }, this.count)
    const id = `r${++this.serial}`
    const kept = { value, options, size }
    this.kept.set(id, kept)
    this.size += size
    for (const [oldest, { size: freed }] of this.kept) {
      if (this.kept.size <= MOST_RESULTS && this.size <= MOST_CHARACTERS) break
      this.kept.delete(oldest)
      this.size -= freed
    }
    return this.packPage(id, kept, 0)
  }

  /** Answers a call of `REST_TOOL`. */
  answer({ id, offset = 0, path }: ValueObject): ToolResult {
    const kept = this.kept.get(String(id))
    if (kept === undefined) {
      const expected = `the id of one of the last ${MOST_RESULTS} cut results`
      return toolError({
        message: `No result is kept under the id ${JSON.stringify(id)}`,
        expected,
        example: { id: 'r1', offset: 20 },
        next: 'Call the original tool again.',
      })
    }
    this.kept.delete(String(id))
    this.kept.set(String(id), kept)
    try {
      const start = Number(offset)
      const page =
        typeof path === 'string' && !['', '$', 'result'].includes(path)
          ? this.packPart(kept, path, start)
          : this.packPage(String(id), kept, start)
      return { content: [{ type: 'text', text: page.text }] }
    } catch (error) {
      return toolError(error)
    }
  }

  private packPart({ value, options }: Kept, path: string, offset: number): Packed {
    // The paths in a notice are those of the value as it was shown.
    const part = valueAt(reshape(value, options).value, path)
    if (part === undefined) throw new Error(`The result has nothing at ${JSON.stringify(path)}`)
    const plain = { maxTokens: options.maxTokens, offset }
    const page = packAny(part, plain, this.count)
    return page.truncated ? this.packFirstPage(part, plain, JSON.stringify(part).length) : page
  }

  private packPage(id: string, { value, options }: Kept, offset: number): Packed {
    const start = { ...options, offset: offset || options.offset }
    const page = packAny(value, start, this.count)
    if (!page.truncated) return page
    const more = `${REST_TOOL.name} with id="${id}" and ${page.nextOffset ? 'that offset, or ' : ''}the path of a cut part`
    return packAny(value, { ...start, next: [...(options.next ?? []), more] }, this.count)
  }
}
