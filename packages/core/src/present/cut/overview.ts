import { formatKey } from '../../value/format-path.js'
import { IdRank, idRank } from '../../value/id-keys.js'
import { isMap } from '../../value/is-map.js'
import { isScalar, setOwn, type Value, type ValueObject } from '../../value/value.js'
import { wordsOf } from '../../value/words.js'
import { isIndivisible, safeCut } from './cut-text.js'

/** The order in which fields are let into an overview. */
enum Need {
  /** A record's id, name and state. */
  Essential,
  /** What names other things or says what they cost, and so may be needed for the next call. */
  Reference,
  Short,
  /** Times and links, which cost much and are seldom what is asked. */
  Dear,
  /** Of which at most the start is shown. */
  Long,
  Empty,
}

/** One field of all the records at some depth. Lists are passed through, and a map's keys are `*`. */
export class Field {
  readonly inner = new Map<string, Field>()
  /** Set if some of its values are scalars, or lists of them. */
  need: Need | undefined
  private values = 0
  private characters = 0
  private readonly distinct = new Set<Value>()

  constructor(
    readonly key: string,
    readonly parent?: Field,
  ) {}

  get path(): string {
    const own = this.key === '*' ? '*' : formatKey(this.key)
    return this.parent?.parent ? `${this.parent.path}.${own}` : own
  }

  get depth(): number {
    return this.parent ? this.parent.depth + (this.key === '*' ? 0 : 1) : 0
  }

  get isLong(): boolean {
    return this.need === Need.Long
  }

  /** About what it adds. A value that is always the same is said once. */
  get cost(): number {
    return (
      this.characters * Math.min(1, (this.distinct.size - 0.9) / Math.min(this.values, FEW_VALUES)) + this.key.length
    )
  }

  child(key: string): Field {
    const field = this.inner.get(key) ?? new Field(key, this)
    this.inner.set(key, field)
    return field
  }

  meet(value: Value): void {
    const alone = needOf(this.key, value, this.parent?.key ?? '')
    const isAmount = alone === Need.Essential && this.values > 0 && TALLY.test(wordsOf(this.key).join(' '))
    const need = isAmount ? Need.Reference : alone
    const isWorse = need !== Need.Empty && (this.need === Need.Empty || need > (this.need ?? -1))
    if (this.need === undefined || isWorse) this.need = need
    this.values++
    this.characters += String(value).length
    if (this.distinct.size < FEW_VALUES) this.distinct.add(value)
  }
}

const FEW_VALUES = 4
const LONGEST_SHORT = 100
const LONGEST_NAME = 300
const DEEPEST = 8
const NAME = /^(?:(?:full |display |file |tag )?name|title|key|number|login|subject|label|slug|summary)$/
const STATE =
  /^(?:state|status|conclusion|outcome|result|phase|level|severity|ok|success|error|total(?: count)?|count|has more|next(?: cursor| page)?|cursor)$/
/** Said once, it tells how large the whole is. In every record, it is only an amount. */
const TALLY = /^(?:total(?: count)?|count)$/
const NAMES_A_THING = /\b(?:ids?|number|code|key|ref|sha|name|login)$/
const AMOUNT = /\b(?:price|amount|cost|balance|total|fee)s?\b/
const TIME = /^\d{4}-\d\d-\d\d[T ]\d/

function needOf(key: string, value: Value, outerKey: string): Need {
  if (value === null || value === '' || (typeof value === 'object' && !isScalar(value))) return Need.Empty
  const [words, text] = [wordsOf(key).join(' '), String(value)]
  const isKnownBy = idRank(key) === IdRank.Id || NAME.test(words)
  if ((isKnownBy && text.length <= LONGEST_NAME) || (STATE.test(words) && text.length <= LONGEST_SHORT))
    return Need.Essential
  if (text.length > LONGEST_SHORT && !isIndivisible(text, '')) return Need.Long
  if (text.includes('://') || TIME.test(text) || /^\S{25,}$/.test(text)) return Need.Dear
  const isAmount = typeof value !== 'string' && AMOUNT.test(`${wordsOf(outerKey).join(' ')} ${words}`)
  return isAmount || NAMES_A_THING.test(words) || idRank(key) === IdRank.Identifier ? Need.Reference : Need.Short
}

/** Shows a value with only some of its fields. */
export class Overview {
  private readonly root = new Field('')
  private readonly maps = new Set<ValueObject>()
  /** The most needed first. */
  readonly fields: Field[] = []
  /** How many of them a record cannot do without. */
  readonly essentials: number

  /** @param recordDepth How many keys lead to the records. */
  constructor(
    private readonly value: Value,
    recordDepth: number,
  ) {
    this.survey(value, this.root, 0)
    const collect = (field: Field): void => {
      if (field.need !== undefined) this.fields.push(field)
      field.inner.forEach(collect)
    }
    this.root.inner.forEach(collect)
    const own = this.fields.filter(({ depth }) => depth > recordDepth)
    const nearest = own.reduce(
      (least, { need, depth }) => (need === Need.Essential ? Math.min(least, depth) : least),
      recordDepth + 2,
    )
    const isEssential = ({ need, depth }: Field): boolean => need === Need.Essential && depth <= nearest
    // Records with no id or name of the usual spelling are known by their first field that names a thing, or their first.
    const isKnown = own.some((field) => isEssential(field) && !STATE.test(wordsOf(field.key).join(' ')))
    const first = isKnown
      ? undefined
      : (own.find(({ need }) => need === Need.Reference) ?? own.find(({ isLong }) => !isLong))
    const rankOf = (field: Field): number =>
      isEssential(field) || field === first
        ? 0
        : Math.max(field.need as Need, Need.Reference) + Math.max(0, field.depth - nearest - 1) / 2
    this.fields.sort((a, b) => rankOf(a) - rankOf(b) || a.cost - b.cost)
    this.essentials = this.fields.filter((field) => rankOf(field) === 0).length
  }

  /** @param longest The characters that are shown of a long text. */
  view(kept: ReadonlySet<Field>, longest: number): Value {
    const needed = new Set<Field>()
    for (const field of kept) for (let each: Field | undefined = field; each; each = each.parent) needed.add(each)
    const project = (value: Value, field: Field, depth: number): Value => {
      if (typeof value === 'string' && field.isLong && value.length > longest)
        return `${value.slice(0, safeCut(value, longest, -1))}…`
      if (isScalar(value) || depth === DEEPEST) return value
      if (Array.isArray(value)) return value.map((item) => project(item, field, depth + 1))
      const object: ValueObject = {}
      for (const key of Object.keys(value)) {
        const inner = field.inner.get(this.maps.has(value) ? '*' : key) as Field
        if (needed.has(inner)) setOwn(object, key, project(value[key], inner, depth + 1))
      }
      return object
    }
    return project(this.value, this.root, 0)
  }

  /** The paths of what is not kept, each as high up as nothing under it is. The shallowest come first. */
  leftOut(kept: ReadonlySet<Field>): string[] {
    const holdsKept = (field: Field): boolean => kept.has(field) || [...field.inner.values()].some(holdsKept)
    const missing = (field: Field): Field[] => (holdsKept(field) ? [...field.inner.values()].flatMap(missing) : [field])
    return [...this.root.inner.values()]
      .flatMap(missing)
      .sort((a, b) => a.depth - b.depth)
      .map(({ path }) => path)
  }

  private survey(value: Value, field: Field, depth: number): void {
    const inner = isScalar(value) || depth === DEEPEST ? [] : Object.values(value)
    if (inner.length === 0) field.meet(value)
    else if (Array.isArray(value)) for (const item of inner) this.survey(item, field, depth + 1)
    else {
      const keys = Object.keys(value as ValueObject)
      // Two like records may as well be two fields, such as `head` and `base`.
      const hasKeysForData = (keys.length > 2 || field.inner.has('*')) && isMap(keys, inner)
      if (hasKeysForData) this.maps.add(value as ValueObject)
      for (const [at, key] of keys.entries()) this.survey(inner[at], field.child(hasKeysForData ? '*' : key), depth + 1)
    }
  }
}
