import type { PathMatcher } from '../../../paths/path-matcher.js'
import type { PathStep } from '../../../value/format-path.js'
import { isObject, isScalar, type Value } from '../../../value/value.js'
import { estimateName, estimateNumber, estimateText, PRICE } from './estimate-tokens.js'

/** A value with what the planner would otherwise work out again at every level above it. */
export interface Measured {
  value: Value
  /** Its price inline, with every key named. */
  price: number
  /** Equal values have equal fingerprints. A collision can cost tokens but never data: the printer compares values. */
  fingerprint: number
  /** An object's keys. */
  keys: string[] | undefined
  /** A list's items or an object's values. */
  children: Measured[] | undefined
  /** It is, holds or lies inside a field that the caller wants written out. */
  literal: boolean
}

export type MeasuredObject = Measured & { keys: string[]; children: Measured[] }

export function isMeasuredObject(node: Measured): node is MeasuredObject {
  return node.keys !== undefined
}

const mix = (hash: number, more: number): number => (Math.imul(hash, 0x01000193) ^ more) & 0x3fffffff

/** Looks at no more than 256 characters. With fewer, long addresses that differ in one digit passed for equal. */
function fingerprintText(text: string): number {
  const stride = 1 + (text.length >> 8)
  let hash = text.length
  for (let at = text.length - 1; at >= 0; at -= stride) hash = mix(hash, text.charCodeAt(at))
  return hash
}

/** A longer list of records is planned from this many of them. */
export const SAMPLE_SIZE = 1000

export class Measurer {
  /** Whether some list's `children` are only a sample, so that a planned group must be checked against the rest. */
  sampled = false
  /** How many lists and objects stand inside one another, at most. */
  deepest = 0
  private depth = 0
  private readonly keyFacts = new Map<string, { price: number; fingerprint: number }>()

  /** `matcher` follows the caller's `literal` paths. */
  measure(value: Value, matcher: PathMatcher | undefined): Measured {
    const literal = matcher !== undefined && matcher.matched.length > 0
    const node: Measured = { value, price: 1, fingerprint: 0, keys: undefined, children: undefined, literal }
    if (typeof value === 'string') {
      node.price = estimateText(value)
      node.fingerprint = fingerprintText(value)
    } else if (typeof value === 'number') {
      node.price = estimateNumber(value)
      node.fingerprint = mix(mix(7, value), (value % 1) * 0x3fffffff + value / 0x40000000)
    } else if (value === null || typeof value === 'boolean') node.fingerprint = value === null ? -1 : value ? -2 : -3
    else if (isScalar(value)) {
      node.price = estimateText(value.text)
      node.fingerprint = mix(fingerprintText(value.text), 1)
    } else if (Array.isArray(value)) this.measureChildren(node, this.sampleOf(value), matcher)
    else {
      node.keys = Object.keys(value)
      this.measureChildren(node, Object.values(value), matcher)
    }
    return node
  }

  /** One record from each stretch of the list, at an irregular place, so that no rhythm in the data skews the sample. */
  private sampleOf(list: Value[]): Value[] {
    if (list.length < 2 * SAMPLE_SIZE || !list.every(isObject)) return list
    this.sampled = true
    const stretch = list.length / SAMPLE_SIZE
    return Array.from({ length: SAMPLE_SIZE }, (_, at) => list[Math.floor((at + ((at * 0.618034) % 1)) * stretch)])
  }

  private measureChildren(node: Measured, values: Value[], matcher: PathMatcher | undefined): void {
    const { keys } = node
    const children: Measured[] = []
    this.deepest = Math.max(this.deepest, ++this.depth)
    let price = values.length === 0 ? 1 : PRICE.brackets - PRICE.comma
    let fingerprint = keys ? 11 : 13
    for (let at = 0; at < values.length; at++) {
      const child = this.measure(values[at], matcher && descend(matcher, keys ? keys[at] : at))
      children.push(child)
      if (keys) {
        const facts = this.factsOf(keys[at])
        price += facts.price
        fingerprint = mix(fingerprint, facts.fingerprint)
      } else price += PRICE.comma
      price += child.price
      fingerprint = mix(fingerprint, child.fingerprint)
      if (child.literal) node.literal = true
    }
    this.depth--
    node.children = children
    node.price = price
    node.fingerprint = fingerprint
  }

  private factsOf(key: string): { price: number; fingerprint: number } {
    let facts = this.keyFacts.get(key)
    if (facts === undefined) {
      facts = { price: estimateName(key), fingerprint: fingerprintText(key) }
      this.keyFacts.set(key, facts)
    }
    return facts
  }
}

/** Everything inside a literal field is literal, so a matcher that has matched stays as it is. */
function descend(matcher: PathMatcher, step: PathStep): PathMatcher {
  return matcher.matched.length > 0 ? matcher : matcher.child(step)
}
