import type { Group } from '../syntax/group.js'
import type { Value } from '../value/value.js'

/** The key of the next value; `undefined` for a list item or the root. */
export type Slot = string | undefined

/** Where a decoder sends what it reads: a value builder for whole documents, an event queue for streams. */
export interface Sink {
  /** Whether the innermost open object has this key already. */
  has(key: string): boolean
  add(slot: Slot, value: Value): void
  /** Adds a TOON row, whose cells are the leaves of `group` in order. */
  addRow(slot: Slot, group: Group, cells: Value[]): void
  addList(slot: Slot, declaredLength: number, items: Value[]): void
  openObject(slot: Slot): void
  openList(slot: Slot, declaredLength: number): void
  close(): void
}
