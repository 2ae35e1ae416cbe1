import type { Column } from './column.js'

/**
 * Readers lose count among empty cells, so no record may have two in a row. Required cells divide a header into gaps,
 * and two optional cells may be neighbours in a gap only if no record lacks both. One that finds no place is named.
 *
 * Returns the columns in the header's order.
 */
export function keepEmptyCellsApart(columns: Column[], count: number): Column[] {
  const header = new Header(columns, count)
  const wanted = columns.filter((column) => column.form === 'cell' && column.rows.length < count)
  const homeless = wanted.sort((a, b) => gainOf(b) - gainOf(a)).filter((column) => !header.placeAtHome(column))
  for (const column of homeless) {
    if (!header.placeAnywhere(column) && !header.placeBehindDefault(column)) column.choose('named', column.namedPrice)
  }
  return header.inOrder()
}

const gainOf = (column: Column): number => column.namedPrice - column.price
/** Keeps the search linear in the number of columns. */
const LONGEST_GAP = 8

class Header {
  private readonly required: Column[] = []
  /** The optional cells before each required one, and after the last. */
  private readonly gaps: Column[][] = [[]]
  /** The gap in which the records themselves have each optional key, and its place among all keys. */
  private readonly homes = new Map<Column, { gap: number; place: number }>()

  constructor(
    private readonly columns: Column[],
    private readonly count: number,
  ) {
    for (const [place, column] of columns.entries()) {
      if (column.form !== 'cell') continue
      if (column.rows.length < count) this.homes.set(column, { gap: this.required.length, place })
      else this.addRequired(column)
    }
  }

  placeAtHome(column: Column): boolean {
    const placeOf = (each: Column): number => this.homes.get(each)?.place ?? 0
    const gap = this.gaps[this.homes.get(column)?.gap ?? 0]
    return this.insert(column, gap, gap.filter((each) => placeOf(each) < placeOf(column)).length)
  }

  /** From the end, so that the first cell, often the id, is the last to get something in front of it. */
  placeAnywhere(column: Column): boolean {
    for (let at = this.gaps.length - 1; at >= 0; at--) {
      const gap = this.gaps[at]
      for (let place = gap.length; place >= 0; place--) if (this.insert(column, gap, place)) return true
    }
    return false
  }

  /** A default that saves little can be a cell instead, which opens another gap. */
  placeBehindDefault(column: Column): boolean {
    const lossOf = (each: Column): number => each.cellPrice - each.price
    let cheapest: Column | undefined
    for (const each of this.columns)
      if (each.form === 'default' && lossOf(each) < (cheapest ? lossOf(cheapest) : gainOf(column))) cheapest = each
    if (cheapest === undefined) return false
    cheapest.choose('cell', cheapest.cellPrice)
    this.addRequired(cheapest).push(column)
    return true
  }

  inOrder(): Column[] {
    const cells = this.gaps.flatMap((gap, at) => (at < this.required.length ? [...gap, this.required[at]] : gap))
    return [...cells, ...this.columns.filter(({ form }) => form !== 'cell')]
  }

  /** Returns the gap after it. */
  private addRequired(column: Column): Column[] {
    this.required.push(column)
    return this.gaps[this.gaps.push([]) - 1]
  }

  private insert(column: Column, gap: Column[], place: number): boolean {
    const fits = (neighbour: Column | undefined): boolean => !neighbour || coverAll(column, neighbour, this.count)
    if (gap.length === LONGEST_GAP || !fits(gap[place - 1]) || !fits(gap[place])) return false
    gap.splice(place, 0, column)
    return true
  }
}

/** Whether each of `count` records has at least one of two keys. */
function coverAll({ rows: some }: Column, { rows: others }: Column, count: number): boolean {
  if (some.length + others.length < count) return false
  for (let row = 0, a = 0, b = 0; row < count; row++) {
    if (some[a] !== row && others[b] !== row) return false
    if (some[a] === row) a++
    if (others[b] === row) b++
  }
  return true
}
