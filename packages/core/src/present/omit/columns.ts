import type { PathMatcher } from '../../paths/path-matcher.js'
import { emptyLike } from '../../value/key-order.js'
import { isObject, isScalar, setOwn, type Value, type ValueObject } from '../../value/value.js'

/** The cell stays, so that every other list of the table, such as its types, still lines up. */
const BLANK = 'omitted'
/** As far as `manifest.schema.columns`. */
const DEEPEST_HEADER = 3

/**
 * Blanks the omitted columns of tables whose rows are lists, as database drivers and spreadsheets give them. Their
 * names are not keys: they stand in a list nearby, as in `{columns, rows}`, or in the first row.
 */
export function blankColumns(root: Value, paths: PathMatcher, onBlank: (name: string, paths: string[]) => void): Value {
  const around: ValueObject[] = []

  const known = new Map<ValueObject, string[][]>()
  /** Those of the nearest object that has any. They are remembered, since one object may hold many tables. */
  const headersAround = (width: number): string[][] => {
    for (const object of around.toReversed()) {
      if (!known.has(object)) known.set(object, headersIn(object, DEEPEST_HEADER))
      const fitting = known.get(object)?.filter(({ length }) => length === width) ?? []
      if (fitting.length > 0) return fitting
    }
    return []
  }

  const inRows = (rows: Value[][], cells: PathMatcher): Value => {
    const width = rows.reduce((most, row) => Math.max(most, row.length), 0)
    const nearby = headersAround(width)
    const first = rows[0].every((cell) => typeof cell === 'string') && rows.length > 1 ? [rows[0] as string[]] : []
    /** For each column that goes, the row from which it does. */
    const blanked = new Map<number, number>()
    for (const header of [...first, ...nearby])
      header.forEach((name, column) => {
        const { matched } = cells.child(name)
        if (matched.length === 0) return
        onBlank(name, matched)
        blanked.set(column, header === rows[0] ? 1 : 0)
      })
    if (blanked.size === 0) return rows
    return rows.map((row, at) => row.map((cell, column) => (at >= (blanked.get(column) ?? Infinity) ? BLANK : cell)))
  }

  const visit = (value: Value, matcher: PathMatcher): Value => {
    if (isScalar(value) || !matcher.alive) return value
    // Most values hold no such table, so only what changes is copied. Plain loops spare the call stack.
    if (Array.isArray(value)) {
      let list = value
      for (let at = 0; at < value.length; at++) {
        const item = visit(value[at], matcher.child(at))
        if (item === value[at]) continue
        if (list === value) list = [...value]
        list[at] = item
      }
      return list.length > 0 && list.every(Array.isArray) ? inRows(list, matcher.child(0)) : list
    }
    let object = value
    around.push(value)
    for (const key of Object.keys(value)) {
      const field = visit(value[key], matcher.child(key))
      if (field === value[key]) continue
      if (object === value) object = shallowCopy(value)
      setOwn(object, key, field)
    }
    around.pop()
    return object
  }
  return visit(root, paths)
}

function shallowCopy(object: ValueObject): ValueObject {
  const copy = emptyLike(object)
  for (const [key, value] of Object.entries(object)) setOwn(copy, key, value)
  return copy
}

/** The lists of names, or of descriptions with a name, in an object. */
function headersIn(object: ValueObject, depth: number): string[][] {
  return Object.values(object).flatMap((each) => {
    if (isObject(each)) return depth > 1 ? headersIn(each, depth - 1) : []
    if (!Array.isArray(each)) return []
    const names = each.map((column) => (isObject(column) ? (column.name ?? column.Name) : column))
    return names.every((name) => typeof name === 'string') ? [names as string[]] : []
  })
}
