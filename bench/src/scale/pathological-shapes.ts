import { decode, encodeRecords, type JsonValue, ToonsmithError } from 'toonsmith'
import { detectFormat, readAs, writeAs } from 'toonsmith/formats'
import { compare, countTokens } from 'toonsmith/tokens'
import { pack } from 'toonsmith/tools'
import { flat } from '../speed/race.js'
import { tableRows } from '../speed/workloads.js'

const range = <T>(count: number, make: (at: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at))
const wide = (count: number, make: (at: number) => JsonValue): JsonValue =>
  Object.fromEntries(range(count, (at) => [`key_${at}`, make(at)]))
const chain = (levels: number, core: JsonValue): JsonValue =>
  levels === 0 ? core : { n: levels, next: chain(levels - 1, core) }

/** Each makes its full size at scale 10, as a list of records so that the flat formats can take it too. */
export const SHAPES: Record<string, (scale: number) => JsonValue[]> = {
  '100,000 rows': (scale) => tableRows(10_000 * scale),
  '100,000 distinct keys in one object': (scale) => [{ id: 1, map: wide(10_000 * scale, (at) => at) }],
  '100,000 records, each with its own key': (scale) => [
    { id: 1, list: range(10_000 * scale, (at) => ({ id: at, [`key_${at}`]: at })) },
  ],
  'a header of 50,000 columns': (scale) =>
    range(3, (id) => ({ id, ...(wide(5000 * scale, (at) => `cell/${id}/${at}`) as object) })),
  'a string of 50 MB': (scale) => [{ id: 'Some words, and more. '.repeat(227_000 * scale) }],
  '5 MB of quotes and backslashes': (scale) => [{ id: '"'.repeat(250_000 * scale) + '\\'.repeat(250_000 * scale) }],
  '1,000 levels': (scale) => range(3, (id) => ({ id, deep: chain(100 * scale - 2, id) })),
}

export interface Timing {
  ms: number
  /** Characters in and out. */
  size: number
}

/** Times every encoder and reader, `pack` and `compare`. What a format refuses clearly is left out. */
export function timeOperations(value: JsonValue[]): Record<string, Timing> {
  const timings: Record<string, Timing> = {}
  const valueSize = JSON.stringify(value).length
  const time = <T>(name: string, run: () => T, textSize = 0): T | undefined => {
    try {
      let result: T
      let ms = Number.POSITIVE_INFINITY
      const begun = performance.now()
      do {
        const start = performance.now()
        result = run()
        ms = Math.min(ms, performance.now() - start)
      } while (performance.now() - begun < 150)
      timings[name] = {
        ms,
        size: valueSize + (typeof result === 'string' ? Math.max(result.length, textSize) : textSize),
      }
      return result
    } catch (error) {
      if (error instanceof ToonsmithError) return undefined
      throw error
    }
  }
  countTokens('loads the tokenizer')
  let allTexts = 0
  for (const format of ['toon', 'dense', 'json', 'jsonl', 'xml', 'yaml', 'csv', 'markdown'] as const) {
    const text = time(`write ${format}`, () => flat(writeAs(format, value)))
    if (text === undefined || format === 'markdown') continue
    allTexts += text.length
    time(`read ${format}`, () => readAs(format, text), text.length)
    if (format !== 'yaml') time(`detect ${format}`, () => detectFormat(text), text.length)
  }
  const lines = time('write lines', () => flat(encodeRecords(value, '{id}; ')))
  if (lines) time('read lines', () => decode(lines), lines.length)
  time('pack', () => pack(value), allTexts)
  time('pack to a budget', () => pack(value, { maxTokens: 2000 }))
  time('compare', () => compare(value), allTexts)
  return timings
}
