import type { Value } from 'toonsmith'
import { type Packed, type PackOptions, pack, packText, type ToolResult, toolError, unpack } from 'toonsmith/tools'
import type { Fields } from '../io/json-object.js'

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
const PATH_STEP = /\[(\d+)\]|("(?:[^"\\]|\\.)*")|[^.[\]"]+/g

interface Kept {
  value: Value
  options: PackOptions
  size: number
}

export function packValue(value: Value, options: PackOptions): Packed {
  return typeof value === 'string' ? packText(value, options) : pack(value, options)
}

/** Keeps the results that a budget has cut, and forgets the least recently used beyond its bounds. */
export class RestStore {
  private readonly kept = new Map<string, Kept>()
  private size = 0
  private serial = 0

  /** Packs a value that is known not to fit, with a word on how to get the rest. `size` is its length as text. */
  packFirstPage(value: Value, options: PackOptions, size: number): Packed {
    if (size > MOST_CHARACTERS)
      return packValue(value, { ...options, next: ['The rest is too large to keep. Ask for less.'] })
    const id = `r${++this.serial}`
    const kept = { value, options, size }
    this.kept.set(id, kept)
    this.size += size
    for (const [oldest, { size: freed }] of this.kept) {
      if (this.kept.size <= MOST_RESULTS && this.size <= MOST_CHARACTERS) break
      this.kept.delete(oldest)
      this.size -= freed
    }
    return packPage(id, kept, 0)
  }

  /** Answers a call of `REST_TOOL`. */
  answer({ id, offset = 0, path }: Fields): ToolResult {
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
          : packPage(String(id), kept, start)
      return { content: [{ type: 'text', text: page.text }] }
    } catch (error) {
      return toolError(error)
    }
  }

  private packPart({ value, options }: Kept, path: string, offset: number): Packed {
    // The paths in a notice are those of the value as it was shown.
    const shown: Value = unpack(pack(value, { ...options, ...UNCOUNTED }).payload, { numbers: 'exact' })
    let part = shown
    for (const [bare, index, quoted] of path.matchAll(PATH_STEP)) {
      const step = index ?? (quoted ? JSON.parse(quoted) : bare)
      if (typeof part !== 'object' || part === null || !Object.hasOwn(part, step))
        throw new Error(`The result has nothing at ${JSON.stringify(path)}`)
      part = (part as Fields)[step]
    }
    const plain = { maxTokens: options.maxTokens, tokenizer: options.tokenizer, offset }
    const page = packValue(part, plain)
    return page.truncated ? this.packFirstPage(part, plain, JSON.stringify(part).length) : page
  }
}

const UNCOUNTED: PackOptions = {
  notation: 'json',
  template: undefined,
  maxTokens: undefined,
  offset: 0,
  tokenizer: () => 0,
}

function packPage(id: string, { value, options }: Kept, offset: number): Packed {
  const start = { ...options, offset: offset || options.offset }
  const page = packValue(value, start)
  if (!page.truncated) return page
  return packValue(value, {
    ...start,
    next: [
      ...(options.next ?? []),
      `${REST_TOOL.name} with id="${id}" and ${page.nextOffset ? 'that offset, or ' : ''}the path of a cut part`,
    ],
  })
}
