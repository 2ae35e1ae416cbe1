import { filterStep, type PathStep } from '../../value/format-path.js'
import { isMap, MOST_IN_A_RECORD } from '../../value/is-map.js'
import { isObject, isScalar, type Value, type ValueObject } from '../../value/value.js'
import { Tally } from './tally.js'

/** An outline stops here, however much room is left. */
const DEEPEST = 24
/** Lists of one short length, inside a list, are rows whose cells go by position. */
const LONGEST_TUPLE = 32

/** All the values that one path of jq leads to, such as `.items[].user`. What lies under them is gathered on demand. */
export class Column {
  readonly values: Value[] = []
  /** For each value, the index of the parent's value that holds it. */
  private readonly holders: number[] = []
  /** Of a column of items: each one's index in its list, or its key in its map. */
  private readonly places: PathStep[] = []
  private gathered: Column[] | undefined
  private tallied: Tally | undefined
  readonly depth: number

  /**
   * @param key Absent for the root, and for the items of a list or the values of a map.
   * @param step What it adds to its parent's path.
   */
  private constructor(
    readonly parent: Column | undefined,
    readonly key: PathStep | undefined,
    readonly step: string,
  ) {
    this.depth = parent ? parent.depth + 1 : 0
  }

  static of(root: Value): Column {
    const column = new Column(undefined, undefined, '')
    column.values.push(root)
    return column
  }

  get isItems(): boolean {
    return this.parent !== undefined && this.key === undefined
  }

  /** Whether its items are the values of a map. */
  get isKeyed(): boolean {
    return typeof this.places[0] === 'string'
  }

  /** The nearest column of items, at or above this one: the records whose field it is. */
  get records(): Column | undefined {
    return this.isItems ? this : this.parent?.records
  }

  get tally(): Tally {
    this.tallied ??= new Tally(this.values)
    return this.tallied
  }

  get children(): Column[] {
    this.gathered ??= this.depth < DEEPEST ? this.gather() : []
    return this.gathered
  }

  /** As jq takes it, from the root or from another column. */
  path(from?: Column): string {
    let path = ''
    for (let each: Column | undefined = this; each && each !== from; each = each.parent) path = each.step + path
    return path.startsWith('.') ? path : `.${path}`
  }

  /** The index, in a column above this one, of the value that holds this one's. */
  indexIn(above: Column, index: number): number {
    return this === above || !this.parent ? index : this.parent.indexIn(above, this.holders[index])
  }

  /** The keys and indexes that lead from the root to one value. */
  stepsTo(index: number): PathStep[] {
    return this.parent ? [...this.parent.stepsTo(this.holders[index]), this.key ?? this.places[index]] : []
  }

  /** What stands for each `[]` of the path, on the way to one value. */
  placesOf(index: number): PathStep[] {
    const above = this.parent?.placesOf(this.holders[index]) ?? []
    return this.isItems ? [...above, this.places[index]] : above
  }

  /** The columns that keys alone lead to, nearest first. */
  fields(levels = DEEPEST): Column[] {
    const own = levels > 0 ? this.children.filter(({ isItems }) => !isItems) : []
    return [...own, ...own.flatMap((each) => each.fields(levels - 1))].sort((a, b) => a.depth - b.depth)
  }

  /** The lists of records that it holds, or that so many keys lead to. */
  recordLists(levels: number): Column[] {
    return [this, ...this.fields(levels)].flatMap(({ children }) =>
      children.filter(({ isItems, values }) => isItems && isObject(values[0])),
    )
  }

  private gather(): Column[] {
    if (this.values.every(isScalar)) return []
    const lists = this.values.filter(Array.isArray)
    const objects = this.values.filter(isObject)
    if (lists.length > objects.length) {
      const { length } = lists[0]
      const areRows = this.isItems && lists.length > 2 && length <= LONGEST_TUPLE && lists.length === this.values.length
      const isWrapper = !this.records && length === 1
      return isWrapper || (areRows && lists.every((list) => list.length === length && !list.every(isObject)))
        ? this.gatherKeys()
        : this.gatherItems()
    }
    return haveKeysForData(objects) ? this.gatherItems() : this.gatherKeys(isObject)
  }

  private gatherItems(): Column[] {
    // jq refuses to go through a null, which an absent field also is.
    const isSafe = this.values.length === (this.records?.values.length ?? 1) && !this.values.some(isScalar)
    const items = new Column(this, undefined, isSafe ? '[]' : '[]?')
    for (let holder = 0; holder < this.values.length; holder++) {
      const value = this.values[holder]
      if (Array.isArray(value)) for (let at = 0; at < value.length; at++) items.add(value[at], holder, at)
      else if (isObject(value)) for (const key of Object.keys(value)) items.add(value[key], holder, key)
    }
    return items.values.length > 0 ? [items] : []
  }

  private gatherKeys(holdsKeys: (value: Value) => boolean = Array.isArray): Column[] {
    const mark = this.values.every((value) => value === null || holdsKeys(value)) ? '' : '?'
    const byKey = new Map<PathStep, Column>()
    const columnAt = (key: PathStep): Column => {
      let column = byKey.get(key)
      if (column === undefined) {
        column = new Column(this, key, filterStep(key) + mark)
        byKey.set(key, column)
      }
      return column
    }
    for (let holder = 0; holder < this.values.length; holder++) {
      const value = this.values[holder] as Value[] | ValueObject
      if (!holdsKeys(value)) continue
      if (Array.isArray(value)) for (let at = 0; at < value.length; at++) columnAt(at).add(value[at], holder)
      else for (const key in value) columnAt(key).add(value[key], holder)
    }
    return [...byKey.values()]
  }

  private add(value: Value, holder: number, place?: PathStep): void {
    this.values.push(value)
    this.holders.push(holder)
    if (place !== undefined) this.places.push(place)
  }
}

const MOST_EXAMINED = 50
const FEWEST_KEYS = 3
/** Where the usual key is in fewer objects than this, and there are many, nobody chose them. */
const LEAST_REUSE = 2
const MOST_FIELDS = 12

/** Whether the keys of these objects are data, such as versions or ids, and not the names of fields. */
function haveKeysForData(objects: ValueObject[]): boolean {
  const some = objects.slice(0, MOST_EXAMINED)
  const keys = some.flatMap((object) => Object.keys(object))
  const distinct = new Set(keys).size
  const values = some.flatMap((object) => Object.values(object))
  // Two like records may as well be two fields, such as `head` and `base`.
  if (distinct < FEWEST_KEYS || keys.length / distinct >= LEAST_REUSE) return distinct > MOST_IN_A_RECORD
  // A name beside some like records is a field, whatever the records are.
  const isMixed = values.some(isObject) && values.some((value) => value !== null && isScalar(value))
  if (isMixed && distinct <= MOST_IN_A_RECORD) return false
  return isMap(keys, values) || (some.length > 1 && distinct > MOST_FIELDS && values.every(isObject))
}
