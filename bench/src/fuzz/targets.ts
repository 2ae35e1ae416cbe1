import { strictEqual } from 'node:assert'
import { decode, decodeStreamSync, encodeDense, encodeFolded, encodeRecords, ToonsmithError } from 'toonsmith'
import { detectFormat, readAs, readList } from 'toonsmith/formats'
import { pack, packText, unpack } from 'toonsmith/tools'

const RECORDS = [{ id: 1, a: { b: 'x' }, c: [1, 'y'] }, { id: null }]
const EXACT = { numbers: 'exact' } as const

/** Each parser that we wrote. Whatever `decode` accepts must also survive being written and read again. */
const TARGETS: Record<string, (text: string) => unknown> = {
  decode(text) {
    const value = decode(text, EXACT)
    try {
      strictEqual(sorted(decode(encodeDense(value, { names: true }), EXACT)), sorted(value))
    } catch (error) {
      throw new Error(`on a round trip: ${error}`)
    }
  },
  'decode without strict': (text) => decode(text, { strict: false }),
  stream: (text) => [...decodeStreamSync(text.split('\n'))],
  fold(text) {
    const back = attemptBack(text)
    if (back !== text) throw new Error(`on a round trip: ${back}`)
  },
  'folded body': (text) => decode(`~folded\n${text}\n~end`),
  'named body': (text) => decode(`~dense\n~let §a = x/y\n~let §b = {c=1}\n~let {§c} = {a,b?}\n${text}\n~end`),
  'pack with fold': (text) => packText(text, { fold: true, tokenizer: (each) => each.length }),
  template: (text) => decode(encodeRecords(RECORDS, text)),
  path: (text) =>
    pack(RECORDS, { fields: ['id', text], omit: [text], literal: [text], notation: 'dense', tokenizer: () => 0 }),
  unpack: (text) => unpack(text),
  detect(text) {
    const format = detectFormat(text)
    return format && [...(readList(format, () => [text.slice(0, 9), text.slice(9)])?.() ?? [])]
  },
  ...Object.fromEntries(
    (['json', 'csv', 'xml', 'yaml', 'toon', 'python', 'table', 'logfmt', 'markdown', 'toml'] as const).map((format) => [
      format,
      (text: string) => readAs(format, text, EXACT),
    ]),
  ),
}

/** An error of ours is a fault too here, since every string must fold. */
function attemptBack(text: string): unknown {
  try {
    return decode(encodeFolded(text, { names: true }))
  } catch (error) {
    return error
  }
}

function sorted(value: unknown): string {
  return JSON.stringify(value, function order(this: Record<string, unknown>, key, each) {
    if (typeof this[key] === 'object' && typeof each === 'string') return `exact ${Number(each)}`
    return typeof each === 'object' && each !== null && !Array.isArray(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each
  })
}

const PROTOTYPES = [Object.prototype, Array.prototype, Function.prototype, String.prototype]
const fingerprint = (): string => PROTOTYPES.map((prototype) => Reflect.ownKeys(prototype).length).join()
const UNTOUCHED = fingerprint()
const SLOW_MS = 1500

/** What went wrong with `text`, if anything did. */
export function findFault(text: string): string | undefined {
  for (const [name, target] of Object.entries(TARGETS)) {
    const start = performance.now()
    try {
      target(text)
    } catch (error) {
      if (!(error instanceof ToonsmithError)) return `${name} threw ${`${error}`.slice(0, 200)}`
    }
    if (performance.now() - start > SLOW_MS) return `${name} was slow`
    if (fingerprint() !== UNTOUCHED) return `${name} changed a prototype`
  }
  return undefined
}
