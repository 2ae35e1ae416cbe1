import { plural, withCommas } from '../../errors/quote-input.js'
import { weigh } from '../../value/main-collection.js'
import { isScalar, type Value } from '../../value/value.js'
import type { Column } from './column.js'
import { describeColumn, holdsLinks } from './describe-column.js'
import { showKey, showValue } from './show-value.js'
import { isEmpty } from './tally.js'

/** One thing that an outline may say: that a column exists, or what it holds. */
interface Detail {
  column: Column
  kind: 'name' | 'values'
  /** Lower ones are said first. */
  turn: number
}

/** When each kind of detail has its turn. Within a turn, the nearer to the root comes first. */
enum Turn {
  WayToRecords,
  OwnName,
  Envelope,
  DeeperName,
  Statistics,
  LongValue,
}

/** No outline has room for more columns than this. */
const MOST_COLUMNS = 600
/** The characters of a value that is shown whole, and of the start of a longer text. */
const SHORT = 100

/** Every path of a value, and what it leads to. It can be printed with any number of its details. */
export class Outline {
  private readonly details: Detail[] = []
  private readonly descriptions = new Map<Column, string>()
  /** The details without which it is no outline: the way to the records, and the names of their own fields. */
  readonly essentials: number

  /**
   * @param records The main list's items, if the value has one.
   * @param state The field of theirs whose values are told before any other's.
   */
  constructor(
    private readonly root: Column,
    records: Column | undefined,
    state: Column | undefined,
  ) {
    const way = new Set<Column | undefined>([root])
    for (let each = records; each; each = each.parent) way.add(each)
    const add = (column: Column, kind: Detail['kind'], turn: Turn): unknown => this.details.push({ column, kind, turn })
    const queue = [root]
    for (const parent of queue) {
      const isOnWay = way.has(parent)
      if (!(isOnWay && parent.children.length > 0) && (queue.length > MOST_COLUMNS || isShownWhole(parent))) continue
      for (const [at, column] of parent.children.entries()) {
        if (at >= MOST_COLUMNS && !way.has(column)) continue
        queue.push(column)
        const isOwn = parent === (records ?? root)
        const turn = way.has(column)
          ? Turn.WayToRecords
          : isOwn
            ? Turn.OwnName
            : isOnWay
              ? Turn.Envelope
              : Turn.DeeperName
        add(column, 'name', turn)
        if (column === state && isOwn) add(column, 'values', Turn.Envelope)
        else if (column.records) add(column, 'values', Turn.Statistics + lateness(column))
        else if (isShownWhole(column) && (isShort(column.values[0]) || isPlainList(column.values[0])))
          add(column, 'values', Math.max(turn, Turn.Envelope))
        else if (isShownWhole(column)) add(column, 'values', Turn.LongValue)
      }
    }
    this.details.sort((a, b) => a.turn - b.turn)
    this.essentials = this.details.filter(({ turn }) => turn <= Turn.OwnName).length
  }

  get size(): number {
    return this.details.length
  }

  /** @param shownElsewhere Columns that rows show in full. */
  print(size: number, shownElsewhere: ReadonlySet<Column>): string[] {
    const said = { name: new Set<Column>(), values: new Set<Column>() }
    for (const { column, kind } of this.details.slice(0, size)) said[kind].add(column)
    const lines: string[] = []
    const isOpen = (column: Column): boolean => column.children.some((each) => said.name.has(each))
    const wordsOn = (column: Column): string[] =>
      [
        column.isItems ? sizeOf(column) : '',
        column.records && said.values.has(column) ? this.describe(column) : '',
      ].filter(Boolean)
    const print = (column: Column, above: Column | undefined, margin: string): void => {
      const children = column.children.filter((each) => said.name.has(each) && !shownElsewhere.has(each))
      const leaves = children.filter((each) => !each.isItems && !isOpen(each))
      const valued = leaves.filter((each) => said.values.has(each))
      const names = leaves.filter((each) => !said.values.has(each)).map(nameOf)
      const unnamed = column.children.filter((each) => !said.name.has(each) && !each.isItems).length
      if (unnamed > 0) names.push(isOpen(column) ? `and ${withCommas(unnamed)} more` : plural(unnamed, 'field'))
      const own = [
        ...(hasOnlyItems(column, isOpen(column)) ? [] : wordsOn(column)),
        ...(!column.records && valued.length > 0 ? [`{${valued.map(showField).join(',')}}`] : []),
        ...(names.length > 0 ? [`${valued.length > 0 && !column.records ? 'and' : 'with'} ${names.join(' ')}`] : []),
      ]
      if (own.length > 0) lines.push(`${margin}${column.path(above)}: ${own.join(', ')}`)
      const [from, indent] = column.isItems ? [column, `${margin}  `] : [above, margin]
      for (const each of column.records ? valued : [])
        lines.push(`${indent}${each.path(from)}: ${this.describe(each) || kindOf(each)}`)
      for (const each of children) if (each.isItems || isOpen(each)) print(each, from, indent)
    }
    print(this.root, undefined, '')
    return lines
  }

  private describe(column: Column): string {
    if (!this.descriptions.has(column)) this.descriptions.set(column, describeColumn(column))
    return this.descriptions.get(column) as string
  }
}

/** From 0 to 1. Statistics come later for a deeper field, for one that few records have, and for links. */
function lateness(column: Column): number {
  const presence = column.values.length / (column.records as Column).values.length
  const steps = column.depth + 3 * (1 - presence) + (holdsLinks(column) ? 2 : 0)
  return 1 - 1 / (1 + steps)
}

const isShort = (value: Value): boolean => weigh(value, SHORT) <= SHORT

const isPlainList = (value: Value): boolean =>
  Array.isArray(value) && weigh(value, 3 * SHORT) <= 3 * SHORT && value.every(isScalar)

/** A lone value that is short, or is a text, needs no outline of its own. */
const isShownWhole = ({ records, parent, key, values: [value] }: Column): boolean =>
  parent !== undefined &&
  !records &&
  (isScalar(value) || typeof key !== 'number') &&
  (isScalar(value) || isShort(value) || isPlainList(value))

/** The line of its items says all there is to say of a list that every record has. */
const hasOnlyItems = ({ isItems, children, tally, records }: Column, isOpen: boolean): boolean =>
  !isItems && isOpen && children[0].isItems && tally.lists === records?.values.length

function showField({ key, values: [value] }: Column): string {
  const length = typeof value === 'string' && value.length > 2 * SHORT ? ` (${plural(value.length, 'character')})` : ''
  return `${typeof key === 'number' ? `[${key}]` : showKey(key as string)}=${showValue(value, Array.isArray(value) ? 4 * SHORT : 2 * SHORT - 12)}${length}`
}

/** With a sign of what it holds, if that is more than a scalar. */
function nameOf({ step, values }: Column): string {
  const holder = values.find((value) => !isScalar(value) && !isEmpty(value))
  const name = step.startsWith('.') ? step : `.${step}`
  return holder === undefined ? name : `${name}${Array.isArray(holder) ? '[…]' : '{…}'}`
}

const kindOf = ({ tally }: Column): string =>
  tally.lists === 0 ? 'objects' : tally.objects === 0 ? 'lists' : 'lists and objects'

function sizeOf(items: Column): string {
  const isOfMap = items.isKeyed
  const total = `${plural(items.values.length, isOfMap ? 'value' : 'item')}${items.parent?.records ? ' in all' : ''}`
  const keys = [0, 1, 2]
    .filter((at) => at < items.values.length)
    .map((at) => showValue(items.placesOf(at).at(-1) ?? '', 40))
  return isOfMap ? `${total}, under keys such as ${[...new Set(keys)].join(' ')}` : total
}
