import { type AST, ParseError, parseTOML } from 'toml-eslint-parser'
import { NUMBER } from '../../value/decimal.js'
import { TOO_DEEP } from '../../value/depth-limit.js'
import { normalize } from '../../value/normalize.js'
import { numberPolicy, readNumber, readSpelledNumber } from '../../value/number-policy.js'
import { getOwn, setOwn, type Value, type ValueObject } from '../../value/value.js'
import type { Format } from '../format.js'
import type { ReadOptions } from '../options.js'
import { leftOut, textError } from '../text-error.js'

export const toml = { isOnlyByName: true, read: readToml } satisfies Format

/** Walks the library's syntax tree, since a converted value would lose microseconds and digits. */
function readToml(text: string, options: ReadOptions): Value {
  const numbers = numberPolicy(options.numbers)
  const convert = (node: AST.TOMLContentNode): Value => {
    if (node.type === 'TOMLArray') return node.elements.map(convert)
    if (node.type === 'TOMLInlineTable') return fill({}, node.body)
    if (node.kind === 'integer') return readNumber(`${node.bigint}`, numbers)
    if (node.kind !== 'float') return 'datetime' in node ? node.datetime : node.value
    const token = node.number.replace(/^\+/, '')
    if (NUMBER.test(token)) return readSpelledNumber(token, numbers)
    const { line } = node.loc.start
    options.onWarning?.({
      code: 'KEPT_AS_TEXT',
      line,
      message: `Line ${line}: ${token} stays text, since JSON has no such number.`,
    })
    return token
  }
  const fill = (table: ValueObject, entries: (AST.TOMLKeyValue | AST.TOMLTable)[]): ValueObject => {
    for (const entry of entries) {
      if (entry.type === 'TOMLTable') fill(tableAt(table, entry.resolvedKey), entry.body)
      else {
        const path = entry.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value))
        setOwn(tableAt(table, path.slice(0, -1)), path[path.length - 1], convert(entry.value))
      }
    }
    return table
  }
  try {
    const { body, comments } = parseTOML(text, { tomlVersion: '1.1' })
    if (comments.length > 0) options.onWarning?.(leftOut('Comments', comments[0].loc.start.line))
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

/** Makes what is not there yet. A number in the path is a place in a list of tables. */
function tableAt(root: ValueObject, path: (string | number)[]): ValueObject {
  let table = root
  for (const [at, step] of path.entries()) {
    if (getOwn(table, `${step}`) === undefined) setOwn(table, `${step}`, typeof path[at + 1] === 'number' ? [] : {})
    table = table[step] as ValueObject
  }
  return table
}
