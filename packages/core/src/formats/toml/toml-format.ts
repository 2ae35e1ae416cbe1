import { type AST, ParseError, parseTOML } from 'toml-eslint-parser'
import { NUMBER } from '../../value/decimal.js'
import { TOO_DEEP } from '../../value/depth-limit.js'
import { keepsOrder, withKey } from '../../value/key-order.js'
import { normalize } from '../../value/normalize.js'
import { type NumberPolicy, numberPolicy, readNumber, readSpelledNumber } from '../../value/number-policy.js'
import { getOwn, type Value, type ValueObject } from '../../value/value.js'
import type { Format } from '../format.js'
import type { ReadOptions } from '../options.js'
import { leftOut, placeOf, textError } from '../text-error.js'
import { withoutLongStrings } from './long-strings.js'

export const toml = { isOnlyByName: true, read: readToml } satisfies Format

/** Walks the library's syntax tree, since a converted value would lose microseconds and digits. */
function readToml(text: string, options: ReadOptions, isPiece = false): Value {
  const numbers = numberPolicy(options.numbers)
  const { text: parsed, pieces } = isPiece ? { text, pieces: new Map<number, string[]>() } : withoutLongStrings(text)
  const lineAt = (offset: number): number => placeOf(text, offset).line
  const convert = (node: AST.TOMLContentNode): Value => {
    if (node.type === 'TOMLArray') return node.elements.map(convert)
    if (node.type === 'TOMLInlineTable') return fill({}, node.body)
    const long = pieces.get(node.range[0])
    if (long) return long.map((piece) => `${(readToml(`a = ${piece}`, {}, true) as ValueObject).a}`.slice(1)).join('')
    if (node.kind === 'integer') return readNumber(`${node.bigint}`, numbers)
    if (node.kind !== 'float') return 'datetime' in node ? node.datetime : node.value
    const token = node.number.replace(/^\+/, '')
    if (NUMBER.test(token)) return readSpelledNumber(token, numbers)
    const line = lineAt(node.range[0])
    options.onWarning?.({
      code: 'KEPT_AS_TEXT',
      line,
      message: `Line ${line}: ${token} stays text, since JSON has no such number.`,
    })
    return token
  }
  const fill = (root: ValueObject, entries: (AST.TOMLKeyValue | AST.TOMLTable)[], above: Path = []): ValueObject =>
    entries.reduce((table: ValueObject, entry) => {
      if (entry.type === 'TOMLTable')
        return fill(put(table, entry.resolvedKey, undefined, numbers), entry.body, entry.resolvedKey)
      const path = entry.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value))
      return put(table, [...above, ...path], convert(entry.value), numbers)
    }, root)
  try {
    const { body, comments } = parseTOML(parsed, { tomlVersion: '1.1' })
    if (comments.length > 0) options.onWarning?.(leftOut('Comments', lineAt(comments[0].range[0])))
    return normalize(fill({}, body[0].body))
  } catch (error) {
    if (error instanceof RangeError) throw textError('TOO_DEEP', text, 0, TOO_DEEP)
    if (!(error instanceof ParseError)) throw error
    throw textError('SYNTAX', text, error.index, {
      problem: `Invalid TOML: ${error.message}`,
      expected: 'lines of key = value under [tables], with each key once and text in quotes',
      hint: 'For example: name = "shop"',
    })
  }
}

/** A number in it is a place in a list of tables. */
type Path = (string | number)[]

/** Makes what is not there yet, and returns the table to go on with. Without a value, the path leads to a table. */
function put(table: ValueObject, [step, ...rest]: Path, value: Value | undefined, numbers: NumberPolicy): ValueObject {
  const inner = (getOwn(table, `${step}`) ?? (typeof rest[0] === 'number' ? [] : {})) as ValueObject
  const next = rest.length === 0 ? (value ?? inner) : put(inner, rest, value, numbers)
  return withKey(table, `${step}`, next, keepsOrder(numbers) && !Array.isArray(table))
}
