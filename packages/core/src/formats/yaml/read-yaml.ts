import { isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from 'yaml'
import { quoteInput } from '../../errors/quote-input.js'
import { canonicalNumber, NUMBER } from '../../value/decimal.js'
import { MAX_DEPTH, TOO_DEEP } from '../../value/depth-limit.js'
import { expansionOf } from '../../value/expansion.js'
import { normalize } from '../../value/normalize.js'
import { type NumberPolicy, numberPolicy, readNumber } from '../../value/number-policy.js'
import { copyValue, isObject, setOwn, type Value, type ValueObject } from '../../value/value.js'
import { expansionBudget } from '../expansion-budget.js'
import type { ReadOptions } from '../options.js'
import { textError } from '../text-error.js'
import { invalidYaml, parseYaml } from './parse-yaml.js'

const STANDARD_TAG = /^(?:!|tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq))$/

/** One document is its value; several are a list. */
export function readYaml(text: string, options: ReadOptions): Value {
  const converter = new Converter(text, options)
  const values: Value[] = []
  for (const contents of parseYaml(text)) {
    const isEmpty = contents === null || (isScalar(contents) && contents.value === null && contents.source === '')
    if (!isEmpty) values.push(converter.convert(contents, 0))
  }
  return normalize(values.length > 1 ? values : (values[0] ?? null))
}

/** Walks the library's syntax tree, since its own conversion loses digits, tags and the spelling of keys. */
class Converter {
  private readonly anchors = new Map<string, Value>()
  private readonly numbers: NumberPolicy
  private readonly spend: (size: number, offset: number) => void

  constructor(
    private readonly text: string,
    private readonly options: ReadOptions,
  ) {
    this.numbers = numberPolicy(options.numbers)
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

  /** A plain scalar is a number only if it would print back the same, so `3.10` and `0755` stay text. */
  private convertScalar({ value, source, tag }: Scalar.Parsed): Value {
    if (typeof value !== 'number' && !tag?.endsWith(':float')) return value as Value
    if (NUMBER.test(source) && (tag || canonicalNumber(source) === source)) return readNumber(source, this.numbers)
    return tag && Number.isSafeInteger(value) ? (value as number) : source
  }

  private convertMap(map: YAMLMap.Parsed, depth: number): ValueObject {
    const object: ValueObject = {}
    const stated = new Set<string>()
    for (const pair of map.items) {
      const offset = pair.key.range[0]
      const key = this.keyOf(pair.key, depth)
      const value = this.convert(pair.value, depth)
      const merged = key === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN' ? [value].flat() : undefined
      if (merged?.every(isObject)) {
        for (const [name, field] of merged.flatMap(Object.entries))
          if (!Object.hasOwn(object, name)) setOwn(object, name, field)
        continue
      }
      if (stated.has(key)) this.repeated(key, offset)
      stated.add(key)
      setOwn(object, key, value)
    }
    return object
  }

  private keyOf(node: ParsedNode, depth: number): string {
    const value = this.convert(node, depth)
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
