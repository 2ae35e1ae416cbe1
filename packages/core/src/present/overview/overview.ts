import type { Counter } from '../../tokens/counter.js'
import { type Collection, weigh } from '../../value/main-collection.js'
import type { Value } from '../../value/value.js'
import { largestFit } from '../cut/largest-fit.js'
import { Column } from './column.js'
import { Outline } from './outline.js'
import { firstRows, innerRecordsOf, NO_ROWS, type Rows, rowsOfAll } from './rows.js'
import { standOuts } from './stand-outs.js'
import { tellingFields } from './telling-fields.js'

/** The most tokens of an outline, and of the first records. */
const MOST_FOR_OUTLINE = 1000
const MOST_FOR_FIRST_ROWS = 400
/** The shares of the room that each part may take. */
const SHARE = { allRows: 2 / 3, firstRows: 1 / 3, standOuts: 1 / 4 }

const LEVELS = 4
const MOST_LISTS = 4

export interface Room {
  tokens: number
  /** Of the whole result, with the words around the overview. */
  budget: number
  count: Counter
}

/** What there is in a value, from the data alone: an outline, the records that stand out, and rows. */
export class Overview {
  private readonly root: Column
  /** The items of the main list. */
  private readonly records: Column | undefined
  private readonly outline: Outline

  constructor(value: Value, collection: Collection | undefined) {
    this.root = Column.of(value)
    const holder = collection?.path.reduce<Column | undefined>(
      (column, step) => column?.children.find(({ key }) => key === step),
      this.root,
    )
    this.records = holder?.children.find(({ isItems }) => isItems)
    this.outline = new Outline(this.root, this.records, this.records && tellingFields(this.records).state)
  }

  outlineIn({ tokens, count }: Room, rows = NO_ROWS): string[] {
    const shownElsewhere = new Set(rows.columns)
    const most = Math.min(tokens, MOST_FOR_OUTLINE)
    const printed = (size: number): { lines: string[]; tokens: number } => {
      const lines = this.outline.print(size, shownElsewhere)
      return { lines, tokens: tokensOf(lines, count) }
    }
    const least = { size: 0, attempt: { lines: [], tokens: 0 } }
    return largestFit(least, this.outline.size, most, printed, 1, Math.min(this.outline.size, most / 8) | 0).attempt
      .lines
  }

  /** All three parts, and how many of the main list's records the rows show. */
  print(room: Room, noun: string): Pick<Rows, 'lines' | 'shown'> {
    const { tokens, budget, count } = room
    const { records, outline } = this
    const lists = records ? [records] : this.largestLists()
    const odd = this.standOutsIn(lists, tokens, count)
    const left = tokens - tokensOf(odd, count)
    const spare = left - (records ? tokensOf(outline.print(outline.essentials, new Set()), count) : left / 2)
    const rows: Rows = { lines: [], shown: 0, columns: [] }
    for (const list of lists) {
      const most = Math.min(spare, budget * SHARE.allRows) - tokensOf(rows.lines, count)
      const all = rowsOfAll(list, list === records ? noun : `of ${list.path()}`, most, count) ?? NO_ROWS
      rows.lines.push(...all.lines)
      rows.columns.push(...all.columns)
    }
    if (rows.lines.length > 0 || records === undefined) {
      const outlined = this.outlineIn({ ...room, tokens: left - tokensOf(rows.lines, count) }, rows)
      return { lines: [...outlined, ...odd, ...rows.lines], shown: records?.values.length ?? 0 }
    }
    const outlined = this.outlineIn({ ...room, tokens: left - Math.max(0, Math.min(spare, tokens * SHARE.firstRows)) })
    const first = firstRows(records, Math.min(left - tokensOf(outlined, count), MOST_FOR_FIRST_ROWS), count)
    return { lines: [...outlined, ...odd, ...first.lines], shown: first.shown }
  }

  /** Of a value that has no main list. */
  private largestLists(): Column[] {
    const lists = this.root.recordLists(LEVELS).map((list) => ({ list, weight: weigh(list.values) }))
    return lists
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MOST_LISTS)
      .map(({ list }) => list)
  }

  /** The first is shown even if it takes more than its share. */
  private standOutsIn(lists: Column[], tokens: number, count: Counter): string[] {
    const main = lists.flatMap((list) => [list, innerRecordsOf(list) ?? list])
    const lines = ['what stands out:']
    for (const line of standOuts(this.root, main, Math.min(200, Math.max(60, tokens / 3)) | 0)) {
      const most = lines.length === 1 ? tokens * 2 * SHARE.standOuts : tokens * SHARE.standOuts
      if (tokensOf([...lines, line], count) <= most) lines.push(line)
    }
    return lines.length > 1 ? lines : []
  }
}

/** With the line end that follows them. */
const tokensOf = (lines: string[], count: Counter): number => (lines.length === 0 ? 0 : count(lines.join('\n')) + 1)
