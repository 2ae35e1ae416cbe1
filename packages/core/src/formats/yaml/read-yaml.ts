import { isAlias, isMap, isScalar, isSeq, type ParsedNode, parseAllDocuments, type Scalar, type YAMLMap } from 'yaml'
import { expansionOf } from '../../dense/expansion.js'
import type { ErrorCode } from '../../errors/error-code.js'
import { quoteInput } from '../../errors/quote-input.js'
import type { Explanation } from '../../errors/toonsmith-error.js'
import { canonicalNumber, NUMBER } from '../../value/decimal.js'
import { MAX_DEPTH, TOO_DEEP } from '../../value/depth-limit.js'
import { normalize } from '../../value/normalize.js'
import { type NumberPolicy, numberPolicy, readNumber } from '../../value/number-policy.js'
import { copyValue, isObject, setOwn, type Value, type ValueObject } from '../../value/value.js'
import { expansionBudget } from '../expansion-budget.js'
import type { ReadOptions } from '../options.js'
import { textError } from '../text-error.js'

const STANDARD_TAG = /^(?:!|tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq))$/

/** One document is its value; several are a list. */
export function readYaml(text: string, options: ReadOptions): Value {
  // The core schema keeps `no` a string even under "%YAML 1.1". The library's own key check takes quadratic time.
  const settings = { schema: 'core', resolveKnownTags: false, uniqueKeys: false, merge: false, prettyErrors: false }
  const converter = new Converter(text, options)
  const values: Value[] = []
  for (const { errors, contents } of withinStack(text, () => parseAllDocuments(text, settings))) {
    const [fault] = errors
    if (fault?.code === 'RESOURCE_EXHAUSTION') throw textError('TOO_DEEP', text, fault.pos[0], YAML_TOO_DEEP)
    if (fault) throw invalid('SYNTAX', text, fault.pos[0], fault.message.replace(/\.$/, ''))
    const isEmpty = contents === null || (isScalar(contents) && contents.value === null && contents.source === '')
    if (!isEmpty) values.push(converter.convert(contents, 0))
  }
  return normalize(values.length > 1 ? values : (values[0] ?? null))
}

export const YAML_TOO_DEEP: Explanation = {
  ...TOO_DEEP,
  problem: 'The data is nested too deep for YAML',
  expected: 'a depth of at most 1000 lists and objects, and in YAML no more than the call stack allows (about 500)',
}

function withinStack<T>(text: string, parse: () => T): T {
  try {
    return parse()
  } catch (error) {
    throw error instanceof RangeError ? textError('TOO_DEEP', text, 0, YAML_TOO_DEEP) : error
  }
}

function invalid(code: ErrorCode, text: string, offset: number, problem: string): Error {
  return textError(code, text, offset, {
    problem: `Invalid YAML: ${problem}`,
    expected: 'each key once and a scalar, indentation by spaces, and an alias after the end of its anchor',
    hint: 'Quote text that holds ": " or starts with a sign: note: "a: b"',
  })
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
        throw invalid('SYNTAX', this.text, offset, `the alias *${node.source} has no finished anchor`)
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
    if (typeof value !== 'number') return value as Value
    if (NUMBER.test(source) && (tag || canonicalNumber(source) === source)) return readNumber(source, this.numbers)
    return tag && Number.isSafeInteger(value) ? value : source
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
    throw invalid('UNSUPPORTED_VALUE', this.text, node.range[0], 'a list or map stands as a key')
  }

  private repeated(key: string, offset: number): void {
    const problem = `duplicate key ${quoteInput(key)}`
    if (this.options.strict ?? true) throw invalid('DUPLICATE_KEY', this.text, offset, problem)
    this.options.onWarning?.({ code: 'DUPLICATE_KEY', message: `YAML has a ${problem}; the last one wins.` })
  }
}
