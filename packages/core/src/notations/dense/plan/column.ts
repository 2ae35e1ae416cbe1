import type { Group, Pattern } from '../../../syntax/group.js'
import { estimateName } from './estimate-tokens.js'
import type { Measured, MeasuredObject } from './measure.js'

/** One key across a set of records, and the cheapest way found so far to write it. */
export class Column {
  /** The values of the records that have the key, and which records those are. */
  readonly nodes: Measured[] = []
  readonly rows: number[] = []
  readonly namePrice: number
  /** The price of all its values, inline and with no group. */
  valuesPrice = 0
  literal = false
  isIdentifier = false
  next: Column | undefined = undefined

  form: 'named' | 'cell' | 'default' | 'pattern' = 'named'
  price = 0
  cellPrice = 0
  group: Group | undefined = undefined
  map = false
  /** The commonest value, and how many records have it. */
  usual: Measured | undefined = undefined
  usualCount = 0
  pattern: Pattern | undefined = undefined

  constructor(readonly key: string) {
    this.namePrice = estimateName(key)
  }

  /** The price of naming the key in every record that has it. */
  get namedPrice(): number {
    return this.valuesPrice + this.rows.length * this.namePrice
  }

  choose(form: Column['form'], price: number): void {
    this.form = form
    this.price = price
  }
}

/** The columns of `records`. A key that only a later record has stands after the key before it in that record. */
export function gatherColumns(records: readonly MeasuredObject[]): Column[] {
  const byKey = new Map<string, Column>()
  const head = new Column('')
  for (let row = 0; row < records.length; row++) {
    const { keys, children } = records[row]
    let previous = head
    for (let at = 0; at < keys.length; at++) {
      let column = previous.next?.key === keys[at] ? previous.next : byKey.get(keys[at])
      if (column === undefined) {
        column = new Column(keys[at])
        byKey.set(column.key, column)
        // A new first key goes second, so that the records' usual first key, often their id, stays first.
        if (previous === head && head.next) previous = head.next
        column.next = previous.next
        previous.next = column
      }
      const node = children[at]
      column.nodes.push(node)
      column.rows.push(row)
      column.valuesPrice += node.price
      if (node.literal) column.literal = true
      previous = column
    }
  }
  const columns: Column[] = []
  for (let column = head.next; column; column = column.next) columns.push(column)
  return columns
}

/** So many values, spread over a column, are enough to nominate its commonest one. */
const VOTERS = 128

export function findUsualValue(column: Column): void {
  const { nodes } = column
  const { fingerprint } = nodes[0]
  const leader = nodes.every((node) => node.fingerprint === fingerprint) || nodes.length < 3 ? nodes[0] : elect(column)
  column.usual = leader
  for (const node of nodes) if (node.fingerprint === leader.fingerprint) column.usualCount++
}

function elect({ nodes, namePrice }: Column): Measured {
  const votes = new Map<number, number>()
  const stride = Math.max(1, nodes.length / VOTERS)
  let leader = nodes[0]
  let best = 0
  for (let at = 0; at < nodes.length; at += stride) {
    const node = nodes[Math.floor(at)]
    const count = (votes.get(node.fingerprint) ?? 0) + 1
    votes.set(node.fingerprint, count)
    // A value is worth what not repeating it saves, so a long one can beat a commoner short one.
    const worth = (count - 1) * (node.price + namePrice)
    if (worth > best) [leader, best] = [node, worth]
  }
  return leader
}
