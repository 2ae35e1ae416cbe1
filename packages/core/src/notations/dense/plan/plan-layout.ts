import type { Group } from '../../../syntax/group.js'
import type { ValueObject } from '../../../value/value.js'
import { estimateText, PRICE } from './estimate-tokens.js'
import { isMeasuredObject, type Measured, type MeasuredObject } from './measure.js'
import { areMaps, type Choices, type PlannedGroup, planGroup } from './plan-group.js'
import { takeIdFromKey } from './row-key.js'
import { admitRow } from './widen-group.js'

/** How a value is laid out on lines. */
export type Layout =
  /** As one cell, or as a scalar. */
  | { form: 'inline'; price: number }
  /** `key[N]: a,b` */
  | { form: 'counted'; price: number }
  /** A line for each field or item. */
  | { form: 'block'; price: number; children: Layout[] }
  | { form: 'table'; price: number; group: Group }

/** Tables that the caller has planned already, by the list that they are for. */
export type FixedTables = ReadonlyMap<unknown, Group>

export const FORKS = 2
/** From this many scalars on, a list's count is worth its token to the reader. */
const WORTH_COUNTING = 5
/** Rows that average less than this cannot hold a table of their own worth a header, so a block is not tried. */
const SMALL_ROW = 150
/** The root object gets a line per field, which is easier to read, unless that costs more than this share extra. */
const ROOT_TOLERANCE = 0.01
/** In tokens: what a list of one record may cost more, if it is easier to read. */
const WORTH_OF_EASE = 2.5
/** In a wider row, a value is easier to find beside its key. */
const WIDEST_LONE_ROW = 8
const SCALAR: Layout = { form: 'inline', price: 0 }

/** Chooses the cheapest of inline, block and table for every value outside a table. */
export class LayoutPlanner {
  constructor(
    private readonly choices: Choices,
    private readonly sampled: boolean,
    private readonly fixed?: FixedTables,
  ) {}

  planRoot(root: Measured): Layout {
    return root.children ? this.plan(root, root.children, true, FORKS) : SCALAR
  }

  private plan(node: Measured, children: Measured[], isRoot: boolean, forks: number): Layout {
    const fixed = this.fixed?.get(node.value)
    if (fixed) return { form: 'table', price: 0, group: fixed }
    const inline: Layout = { form: 'inline', price: isRoot ? node.price * (1 + ROOT_TOLERANCE) : node.price }
    if (children.length === 0) return inline
    if (!node.keys && children.every((child) => !child.children)) {
      return children.length < WORTH_COUNTING ? inline : { form: 'counted', price: node.price }
    }
    if (!node.keys && children.length === 1 && isMeasuredObject(children[0]) && forks > 0)
      return this.planLoneRecord(node, children[0], inline, isRoot, forks)
    const shared = this.choices.names && !node.keys ? this.planSharedHeader(children, forks) : undefined
    if (shared && shared.price < inline.price) return shared
    const table = children.length > 1 ? this.planTable(node, children, isRoot, forks) : undefined
    const best = table && table.price < inline.price ? table : inline
    const isSample = Array.isArray(node.value) && node.value.length > children.length
    if (isSample || (table && (forks === 0 || table.price < children.length * SMALL_ROW))) return best
    const block = this.planBlock(node, children, isRoot, table ? forks - 1 : forks)
    return block.price < best.price ? block : best
  }

  /** A line for each field is the easiest to read, and then a short row under its header. */
  private planLoneRecord(
    list: Measured,
    record: MeasuredObject,
    inline: Layout,
    isRoot: boolean,
    forks: number,
  ): Layout {
    const bearable = inline.price + (isRoot ? 0 : PRICE.mark) + Math.max(WORTH_OF_EASE, inline.price * ROOT_TOLERANCE)
    const block = this.planBlock(list, [record], isRoot, forks)
    const [fields] = block.children
    if (block.price <= bearable && fields.form !== 'inline') return block
    const isShortRow =
      record.keys.length <= WIDEST_LONE_ROW && record.children.every(({ children }) => !children?.length)
    const table = isShortRow ? this.planTable(list, [record], isRoot, 0) : undefined
    return table && table.price <= bearable ? table : inline
  }

  /** For a list of lists of like records: the same header over each, which then gets a name. */
  private planSharedHeader(lists: Measured[], forks: number): Layout | undefined {
    if (lists.length < 2 || forks === 0 || !lists.every(({ keys, children }) => !keys && children)) return undefined
    const rows = lists.flatMap(({ children }) => children as Measured[])
    const planned = rows.length > lists.length ? this.planRows(lists, rows, forks - 1) : undefined
    if (planned === undefined) return undefined
    const table: Layout = { form: 'table', price: 0, group: planned.group }
    const perList = 2 * (PRICE.lineBreak + PRICE.indent) + PRICE.count
    const price = planned.price + lists.length * perList + rows.length * (PRICE.lineBreak + PRICE.indent)
    return { form: 'block', price, children: lists.map(({ children }) => (children?.length ? table : SCALAR)) }
  }

  private planTable(node: Measured, rows: Measured[], isRoot: boolean, forks: number): Layout | undefined {
    if (isMeasuredObject(node) && (rows.length < 2 || !rows.every(isMeasuredObject) || !areMaps([node])))
      return undefined
    const planned = this.planRows([node], rows, forks)
    if (planned === undefined) return undefined
    let price = PRICE.count + planned.price + rows.length * (PRICE.lineBreak + (isRoot ? 0 : PRICE.indent))
    for (const key of node.keys ?? []) price += estimateText(key) + PRICE.mark
    if (isMeasuredObject(node) && this.choices.names && this.choices.patterns)
      price -= takeIdFromKey(planned.group, node)
    return { form: 'table', price, group: planned.group }
  }

  /** A header that every record in these lists or maps can be written under. */
  private planRows(holders: Measured[], rows: Measured[], forks: number): PlannedGroup | undefined {
    const planned = rows.every(isMeasuredObject) ? planGroup(rows, this.choices, forks) : undefined
    if (planned === undefined || !(this.sampled || planned.group.fields.length === 1)) return planned
    const admitsAll = ({ value }: Measured): boolean =>
      Object.values(value as ValueObject).every((row) => admitRow(planned.group, row))
    return holders.every(admitsAll) ? planned : undefined
  }

  private planBlock({ keys }: Measured, nodes: Measured[], isRoot: boolean, forks: number): Layout & { form: 'block' } {
    const perLine = PRICE.lineBreak + (isRoot && keys ? 0 : PRICE.indent) + PRICE.mark
    let price = (keys ? 0 : PRICE.count) + nodes.length * perLine
    const children: Layout[] = []
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at]
      const child = node.children ? this.plan(node, node.children, false, forks) : SCALAR
      children.push(child)
      price += (keys ? estimateText(keys[at]) : 0) + (child === SCALAR ? node.price : child.price)
      // A block or table ends its first line with the colon, which then joins the line break.
      if (child.form === 'block' || child.form === 'table') price -= PRICE.mark
    }
    return { form: 'block', price, children }
  }
}
