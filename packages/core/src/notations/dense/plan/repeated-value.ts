import { equalValues } from '../../../value/equal-values.js'
import type { Value } from '../../../value/value.js'
import type { Repeat, Use } from '../../names/choose-names.js'
import { leadingWords } from '../../names/name-words.js'
import type { Measured } from './measure.js'

const SHORTEST_TEXT = 48
const JSON_DOCUMENT = /^(?:\{\s*"|\[\s*[[{"])/
const TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\S*$/
const SENTENCE = /\p{L}{2} \S*\p{L}\S* \S*\p{L}/u
const SOURCE_CODE = /[;{}]\s*$|^(?:@@ |\t| {2})|\w\(.*\)|=>| = /m
const NAMING_KEYS = ['login', 'username', 'slug', 'name', 'title']

/** A whole value, and the places where it is written. */
export class RepeatedValue implements Repeat {
  readonly value: Value
  readonly price: number
  readonly uses: Use[]
  private hasOneKey = true

  constructor(
    private readonly node: Measured,
    use: Use,
    private readonly key: string,
  ) {
    this.value = node.value
    this.price = node.price
    this.uses = [use]
  }

  /** @param node One with the same fingerprint. */
  add(node: Measured, use: Use, key: string): void {
    if (!equalValues(this.value, node.value, true) || (this.uses.length === 1 && !mayStandForName(node))) return
    this.uses.push(use)
    this.hasOneKey &&= key === this.key
  }

  /** One of several keys would mislead under the others, so the value's own words then come first. */
  words(): string[] {
    const { value, keys = [], children = [] } = this.node
    const naming = NAMING_KEYS.map((each) => children[keys.indexOf(each)]?.value).find(
      (each) => typeof each === 'string',
    )
    const own = leadingWords(typeof value === 'string' ? value.slice(0, SHORTEST_TEXT) : keys.join(' '))
    const byKey = leadingWords(this.key)
    const words = [...leadingWords(naming ?? ''), ...(this.hasOneKey ? [...byKey, ...own] : [...own, ...byKey])]
    return words.length > 0 ? words : ['value']
  }
}

/** A text must be prose, data or a whole time: not a label or an id, and not source code. */
function mayStandForName(node: Measured): boolean {
  if (node.children) return !holdsCode(node)
  const text = node.value as string
  const isWords = JSON_DOCUMENT.test(text) || (SENTENCE.test(text) && !isCode(text))
  return TIME.test(text) || (text.length >= SHORTEST_TEXT && isWords)
}

const isCode = (text: string): boolean => SOURCE_CODE.test(text) && !JSON_DOCUMENT.test(text)

function holdsCode({ value, children }: Measured): boolean {
  return children ? children.some(holdsCode) : typeof value === 'string' && value.includes('\n') && isCode(value)
}
