import type { Group } from '../../../syntax/group.js'
import { isIdentifierKey, isIdKey } from '../../../value/id-keys.js'
import { isMap } from '../../../value/is-map.js'
import type { Value } from '../../../value/value.js'
import { choosePatterns } from './choose-patterns.js'
import { type Column, findUsualValue, gatherColumns } from './column.js'
import { keepEmptyCellsApart } from './empty-cells.js'
import { PRICE } from './estimate-tokens.js'
import { isMeasuredObject, type Measured, type MeasuredObject } from './measure.js'

export interface Choices {
  defaults: boolean
  patterns: boolean
  /** And what only a reader of names can read. */
  names: boolean
}

export interface PlannedGroup {
  group: Group
  /** The header and every record's cells, without what encloses or separates the records. */
  price: number
}

/** A value is a default only if at least this share of the records has it. */
const LEAST_SHARE = 0.5
/** In tokens: what defaults must save in a table of two records, where plain rows are easier to read. */
const LEAST_SAVING_OF_TWO = 4
/** In tokens for each record. Cells are hard to find behind a text as long as this. */
const PROSE = 24

/**
 * Plans the header for `records`, a column at a time.
 *
 * @param forks How many more times, on the way down, two plans of the same values may be compared. Each comparison
 * plans those values twice, so a small fixed number keeps the whole linear.
 */
export function planGroup(
  records: readonly MeasuredObject[],
  choices: Choices,
  forks: number,
): PlannedGroup | undefined {
  // Deep values recurse through here and `planCells`, so the other steps stand apart, and these frames stay small.
  const columns = surveyColumns(records)
  for (let at = 0; at < columns.length; at++) {
    const column = columns[at]
    const isSettled =
      column.usualCount === records.length && records.length > 3 && mayBeDefault(column, records.length, choices)
    chooseForm(column, records.length, choices, isSettled ? column.valuesPrice : planCells(column, choices, forks))
  }
  return settleGroup(columns, records, choices)
}

function surveyColumns(records: readonly MeasuredObject[]): Column[] {
  const count = records.length
  const columns = gatherColumns(records)
  if (count === 1) return columns
  const complete = columns.filter((column) => column.nodes.length === count)
  for (const column of complete) findUsualValue(column)
  const id = findIdentifier(complete, count)
  if (id) id.literal = id.isIdentifier = true
  return columns
}

function settleGroup(
  columns: Column[],
  records: readonly MeasuredObject[],
  choices: Choices,
): PlannedGroup | undefined {
  const count = records.length
  const complete = columns.filter((column) => column.nodes.length === count)
  if (choices.patterns && count > 1) choosePatterns(complete, records)
  if (count === 2) dropPettyDefaults(columns)
  // With neither defaults nor patterns, a caller may count on the order of the keys.
  const readable = choices.defaults || choices.patterns ? withProseLast(columns) : columns
  const ordered = complete.length < columns.length ? keepEmptyCellsApart(readable, count) : readable
  if (!keepOneCell(ordered, count)) return undefined

  const group: Group = { fields: [], presets: [] }
  let price = PRICE.brackets - (count + 1) * PRICE.comma
  for (const column of ordered) {
    const { key, form, map, pattern } = column
    price += column.price
    if (form === 'cell') group.fields.push({ key, optional: column.nodes.length < count, map, group: column.group })
    else if (form === 'pattern') group.presets.push({ key, value: null, pattern })
    else if (form === 'default')
      group.presets.push({ key, value: (column.usual as Measured).value, pattern: undefined })
  }
  return { group, price }
}

function dropPettyDefaults(columns: Column[]): void {
  const defaults = columns.filter(({ form, nodes }) => form === 'default' && !nodes[0].children?.length)
  const saving = defaults.reduce((sum, { cellPrice, price }) => sum + cellPrice - price, 0)
  if (saving < LEAST_SAVING_OF_TWO) for (const column of defaults) column.choose('cell', column.cellPrice)
}

/** Where records hold prose, their id goes first and the prose last. */
function withProseLast(columns: Column[]): Column[] {
  const isProse = ({ form, nodes, valuesPrice, isIdentifier }: Column): boolean =>
    form === 'cell' &&
    valuesPrice >= PROSE * nodes.length &&
    !isIdentifier &&
    nodes.every(({ children }) => !children) &&
    nodes.some(({ value }) => typeof value === 'string' && /\s/.test(value))
  const prose = columns.filter(isProse)
  if (prose.length === 0) return columns
  const others = columns.filter((column) => !column.isIdentifier && !prose.includes(column))
  return [...columns.filter((column) => column.isIdentifier), ...others, ...prose]
}

/** The column that a model would copy into its next call, going by its name. */
function findIdentifier(complete: Column[], count: number): Column | undefined {
  const varying = complete.filter(({ nodes, usualCount }) => usualCount < count && nodes[0].children === undefined)
  return (
    varying.find(({ key }) => isIdKey(key)) ??
    varying.find(({ key, usualCount }) => usualCount * 2 <= count && isIdentifierKey(key))
  )
}

function mayBeDefault({ literal, usualCount }: Column, count: number, choices: Choices): boolean {
  return choices.defaults && !literal && usualCount >= Math.max(2, count * LEAST_SHARE)
}

/** @param asCells The price of the column's values as cells. */
function chooseForm(column: Column, count: number, choices: Choices, asCells: number): void {
  const { nodes, namePrice, namedPrice, usual, usualCount } = column
  const present = nodes.length
  const header = namePrice - PRICE.equals + (present < count ? PRICE.comma / 2 : 0)
  const cells = asCells + present * PRICE.comma
  column.cellPrice = header + cells + (count - present) * PRICE.emptyCell
  if (present === count || column.cellPrice < namedPrice) column.choose('cell', column.cellPrice)
  else column.choose('named', namedPrice)
  if (usual === undefined || !mayBeDefault(column, count, choices)) return
  const asDefault = namedPrice - (usualCount - 1) * (usual.price + namePrice)
  if (asDefault < column.price) column.choose('default', asDefault)
}

/** Gives the column an inner group or a map if that is cheaper, and returns the price of its values. */
function planCells(column: Column, choices: Choices, forks: number): number {
  const objects = gatherObjects(column.nodes, [])
  if (objects.length === 0) return column.valuesPrice
  const likeMap = areMaps(objects)
  const forked = likeMap && forks > 0
  const forksLeft = forked ? forks - 1 : forks
  let saving = 0
  for (let attempt = forked ? 0 : 1; attempt < 2; attempt++) {
    const map = likeMap && attempt === 1
    const records = map ? objectsInMaps(objects) : objects
    const planned = planGroup(records, choices, forksLeft)
    const gain = planned ? gainOf(planned, records, map) : 0
    if (gain <= saving) continue
    saving = gain
    column.group = planned?.group
    column.map = map
  }
  return column.valuesPrice - saving
}

function objectsInMaps(maps: MeasuredObject[]): MeasuredObject[] {
  return gatherObjects(
    maps.flatMap((map) => map.children),
    [],
  )
}

function gainOf(planned: PlannedGroup, records: MeasuredObject[], map: boolean): number {
  const before = records.reduce((sum, record) => sum + record.price, 0)
  return before - planned.price - (records.length + (map ? 1 : 0)) * PRICE.brackets
}

/** The objects among `nodes`, directly or inside lists at any depth. */
function gatherObjects(nodes: readonly Measured[], objects: MeasuredObject[]): MeasuredObject[] {
  for (const node of nodes) {
    if (isMeasuredObject(node)) objects.push(node)
    else if (node.children) gatherObjects(node.children, objects)
  }
  return objects
}

/** Whether these objects, taken together, are a map. */
export function areMaps(objects: readonly MeasuredObject[]): boolean {
  const entries = new Map<string, Value>()
  for (const { keys, children } of objects) {
    for (let at = 0; at < keys.length; at++) {
      const child = children[at]
      // Only records, or lists of them, can go under a header.
      if ((child.keys ?? child.children?.[0]?.keys) && !entries.has(keys[at])) entries.set(keys[at], child.value)
    }
  }
  return entries.size > 1 && isMap([...entries.keys()], [...entries.values()])
}

/** Makes sure that no record is written as nothing at all. Returns false if there is no way. */
function keepOneCell(columns: Column[], count: number): boolean {
  const cells = columns.filter((column) => column.form === 'cell')
  if (cells.length > 1 || cells[0]?.nodes.length === count) return true
  const defaults = columns.filter((column) => column.form === 'default')
  if (defaults.length === 0) return cells.length === 1
  const cheapest = defaults.reduce((a, b) => (b.cellPrice - b.price < a.cellPrice - a.price ? b : a))
  cheapest.choose('cell', cheapest.cellPrice)
  return true
}
