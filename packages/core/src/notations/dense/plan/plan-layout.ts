import type { Group } from '../../../syntax/group.js'
import type { ValueObject } from '../../../value/value.js'
import { estimateText, PRICE } from './estimate-tokens.js'
import { isMeasuredObject, type Measured } from './measure.js'
import { areMaps, type Choices, planGroup } from './plan-group.js'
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
    const table = this.planTable(node, children, isRoot, forks)
    const best = table && table.price < inline.price ? table : inline
    const isSample = Array.isArray(node.value) && node.value.length > children.length
    if (isSample || (table && (forks === 0 || table.price < children.length * SMALL_ROW))) return best
    const block = this.planBlock(node, children, isRoot, table ? forks - 1 : forks)
    return block.price < best.price ? block : best
  }

  private planTable(node: Measured, rows: Measured[], isRoot: boolean, forks: number): Layout | undefined {
    if (rows.length < 2 || !rows.every(isMeasuredObject)) return undefined
    if (isMeasuredObject(node) && !areMaps([node])) return undefined
    const planned = planGroup(rows, this.choices, forks)
    if (planned === undefined) return undefined
    const mayRefuse = this.sampled || planned.group.fields.length === 1
    if (mayRefuse && !Object.values(node.value as ValueObject).every((row) => admitRow(planned.group, row)))
      return undefined
    let price = PRICE.count + planned.price + rows.length * (PRICE.lineBreak + (isRoot ? 0 : PRICE.indent))
    for (const key of node.keys ?? []) price += estimateText(key) + PRICE.mark
    return { form: 'table', price, group: planned.group }
  }

  private planBlock({ keys }: Measured, nodes: Measured[], isRoot: boolean, forks: number): Layout {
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
