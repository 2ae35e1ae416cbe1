import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from 'yaml'
import { quoteInput, withCommas } from '../../errors/quote-input.js'
import { NUMBER } from '../../value/decimal.js'
import { MAX_DEPTH, TOO_DEEP } from '../../value/depth-limit.js'
import { NumberOrCode } from '../../value/exact-number.js'
import { expansionOf } from '../../value/expansion.js'
import { copyValue, keepsOrder, withKey } from '../../value/key-order.js'
import { normalize } from '../../value/normalize.js'
import { type NumberPolicy, numberPolicy, readNumber, readSpelledNumber } from '../../value/number-policy.js'
import { isObject, type Value, type ValueObject } from '../../value/value.js'
import { meaningOfName } from '../columns/amounts.js'
import { expansionBudget } from '../expansion-budget.js'
import type { ReadOptions } from '../options.js'
import { leftOutWarner, placeOf, textError } from '../text-error.js'
import { invalidYaml, parseYaml } from './parse-yaml.js'

const STANDARD_TAG = /^(?:!|tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq))$/
/** `3.10`, `1.` and `-0`, or a short hash such as `1234e56`. With a leading zero or a plus, it is no JSON number anyway. */
const MAY_BE_VERSION_OR_ID = /\.(?:\d*0)?$|^-0$|^0e|^(?=.{7})\d+e\d+$/i

/** In JSON's syntax, if it can be had by adding a zero or dropping a plus. */
const tokenOf = (source: string): string =>
  source
    .replace(/^\+(?=.*\.)/, '')
    .replace(/^(-?)\./, '$10.')
    .replace(/\.(?!\d)/, '.0')

/** Whether what YAML 1.2 takes for a number is one to us too. `0755` is another to YAML 1.1, and JSON has no `0x1F`. */
export const isNumber = (source: string): boolean => NUMBER.test(tokenOf(source))

/** Gives the string for a scalar that is one. */
type TextOf = (node: Scalar.Parsed) => string

/** One document is its value; several are a list. */
export function readYaml(text: string, options: ReadOptions, textOf?: TextOf): Value {
  const converter = new Converter(text, options, textOf)
  const values = Array.from(parseYaml(text, leftOutWarner(text, 'Comments', options)), ({ contents }) =>
    converter.convert(contents, 0),
  )
  converter.tellOfTextNumbers()
  return normalize(values.length > 1 ? values : (values[0] ?? null))
}

/** Walks the library's syntax tree, since its own conversion loses digits, tags and the spelling of keys. */
class Converter {
  private readonly anchors = new Map<string, Value>()
  /** The nearest key above the value that is being converted. */
  private key = ''
  private readonly textNumbers: { node: Scalar.Parsed; key: string }[] = []
  private readonly warnOfJoin: (offset: number) => void
  private readonly numbers: NumberPolicy
  private readonly spend: (size: number, offset: number) => void

  constructor(
    private readonly text: string,
    private readonly options: ReadOptions,
    private readonly textOf?: TextOf,
  ) {
    this.numbers = numberPolicy(options.numbers)
    this.warnOfJoin = leftOutWarner(text, 'Line breaks in unquoted text', options)
    this.spend = expansionBudget(text, 'Aliases', options.maxExpansion)
  }

  convert(node: ParsedNode | null, depth: number): Value {
    if (node === null) return null
    const [offset] = node.range
    if (depth > MAX_DEPTH) throw textError('TOO_DEEP', this.text, offset, TOO_DEEP)
    if (isAlias(node)) {
      const target = this.anchors.get(node.source)
      if (target === undefined)
        throw invalidYaml('SYNTAX', this.text, offset, `the alias *${node.source} has no finished anchor`)
      this.spend(expansionOf('', target), offset)
      return normalize(copyValue(target), { path: new Array(depth).fill(0) })
    }
    if (node.anchor) this.anchors.delete(node.anchor)
    let value: Value
    if (isMap(node)) value = this.convertMap(node, depth + 1)
    else if (isSeq(node)) value = node.items.map((item) => this.convert(item, depth + 1))
    else value = this.convertScalar(node)
    if (node.tag && !STANDARD_TAG.test(node.tag)) value = { [node.tag.replace('tag:yaml.org,2002:', '!!')]: value }
    if (node.anchor) this.anchors.set(node.anchor, value)
    return value
  }

  tellOfTextNumbers(): void {
    const doubtOf = ({ source }: Scalar.Parsed): string => `${source} could be a version or an id`
    this.options.onFields?.(this.textNumbers.map(({ node, key }) => ({ name: key, doubt: doubtOf(node) })))
    const first = this.textNumbers[0]?.node
    if (first === undefined) return
    const { line } = placeOf(this.text, first.range[0])
    const others =
      this.textNumbers.length > 1 ? ` The same goes for ${withCommas(this.textNumbers.length - 1)} more.` : ''
    const message = `Line ${line}: ${first.source} stays text, since it could be a version or an id.${others}`
    this.options.onWarning?.({ code: 'KEPT_AS_TEXT', line, message })
  }

  /** Lines under a heading, as reports have them, are to YAML one value without its line breaks. */
  private tellIfJoined({ range: [start, end] }: Scalar.Parsed): void {
    const { text } = this
    if (!text.slice(start, end).includes('\n') || text.slice(text.lastIndexOf('\n', start) + 1, start).trim() !== '')
      return
    this.warnOfJoin(start)
  }

  private convertScalar(node: Scalar.Parsed): Value {
    const { value, source, tag } = node
    if (node.type === 'PLAIN' && source.includes(' ')) this.tellIfJoined(node)
    if (typeof value !== 'number' && !tag?.endsWith(':float'))
      return typeof value === 'string' && this.textOf ? this.textOf(node) : (value as Value)
    const token = tokenOf(source)
    if (NUMBER.test(token)) {
      if (tag || !MAY_BE_VERSION_OR_ID.test(source)) return readNumber(token, this.numbers)
      if (meaningOfName(this.key) === 'amount') return readSpelledNumber(token, this.numbers)
      // A double would lose the spelling, and with it the version.
      if (this.numbers !== 'safe') return new NumberOrCode(token)
    } else if (tag && Number.isSafeInteger(value)) return value as number
    this.textNumbers.push({ node, key: this.key })
    return this.textOf?.(node) ?? source
  }

  private convertMap(map: YAMLMap.Parsed, depth: number): ValueObject {
    let object: ValueObject = {}
    const stated = new Set<string>()
    for (const pair of map.items) {
      const offset = pair.key.range[0]
      const key = this.keyOf(pair.key, depth)
      const above = this.key
      this.key = key
      const value = this.convert(pair.value, depth)
      this.key = above
      const merged = key === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN' ? [value].flat() : undefined
      if (merged?.every(isObject)) {
        for (const [name, field] of merged.flatMap(Object.entries))
          if (!Object.hasOwn(object, name)) object = withKey(object, name, field, keepsOrder(this.numbers))
        continue
      }
      if (stated.has(key)) this.repeated(key, offset)
      stated.add(key)
      object = withKey(object, key, value, keepsOrder(this.numbers))
    }
    return object
  }

  private keyOf(node: ParsedNode, depth: number): string {
    const told = this.textNumbers.length
    const value = this.convert(node, depth)
    // A key is text in any case.
    this.textNumbers.length = told
    if (isScalar(node)) return node.source
    if (typeof value === 'string' || typeof value === 'number') return String(value)
    throw invalidYaml('UNSUPPORTED_VALUE', this.text, node.range[0], 'a list or map stands as a key')
  }

  private repeated(key: string, offset: number): void {
    const problem = `duplicate key ${quoteInput(key)}`
    if (this.options.strict ?? true) throw invalidYaml('DUPLICATE_KEY', this.text, offset, problem)
    this.options.onWarning?.({ code: 'DUPLICATE_KEY', message: `YAML has a ${problem}; the last one wins.` })
  }
}
