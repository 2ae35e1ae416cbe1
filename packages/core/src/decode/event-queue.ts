import type { Group } from '../syntax/group.js'
import { isScalar, type JsonPrimitive, type Scalar, type Value } from '../value/value.js'
import type { Sink, Slot } from './sink.js'

/** One step of a streamed document. `length` is the length that the document declares. */
export type JsonStreamEvent<Primitive = JsonPrimitive> =
  | { type: 'startObject' }
  | { type: 'endObject' }
  | { type: 'startArray'; length: number }
  | { type: 'endArray' }
  | { type: 'key'; key: string }
  | { type: 'primitive'; value: Primitive }

export class EventQueue implements Sink {
  private events: JsonStreamEvent<Scalar>[] = []
  /** For each open container: the keys seen, or `undefined` for a list. */
  private readonly open: (Set<string> | undefined)[] = []

  /** Hands over the events since the last call. */
  take(): JsonStreamEvent<Scalar>[] {
    const { events } = this
    this.events = []
    return events
  }

  has(key: string): boolean {
    return this.open.at(-1)?.has(key) ?? false
  }

  add(slot: Slot, value: Value): void {
    this.begin(slot)
    this.emitValue(value)
  }

  addRow(slot: Slot, group: Group, cells: Value[]): void {
    this.begin(slot)
    this.emitRow(group, cells, 0)
  }

  addList(slot: Slot, declaredLength: number, items: Value[]): void {
    this.begin(slot)
    this.emitList(declaredLength, items)
  }

  openObject(slot: Slot): void {
    this.begin(slot)
    this.events.push({ type: 'startObject' })
    this.open.push(new Set())
  }

  openList(slot: Slot, length: number): void {
    this.begin(slot)
    this.events.push({ type: 'startArray', length })
    this.open.push(undefined)
  }

  close(): void {
    this.events.push({ type: this.open.pop() ? 'endObject' : 'endArray' })
  }

  private begin(slot: Slot): void {
    if (slot === undefined) return
    this.open.at(-1)?.add(slot)
    this.events.push({ type: 'key', key: slot })
  }

  private emitValue(value: Value): void {
    if (isScalar(value)) this.events.push({ type: 'primitive', value })
    else if (Array.isArray(value)) this.emitList(value.length, value)
    else {
      this.events.push({ type: 'startObject' })
      for (const key of Object.keys(value)) {
        this.events.push({ type: 'key', key })
        this.emitValue(value[key])
      }
      this.events.push({ type: 'endObject' })
    }
  }

  private emitList(length: number, items: Value[]): void {
    this.events.push({ type: 'startArray', length })
    for (const item of items) this.emitValue(item)
    this.events.push({ type: 'endArray' })
  }

  /** Returns the index of the first cell that `group` did not use. */
  private emitRow({ fields }: Group, cells: Value[], next: number): number {
    this.events.push({ type: 'startObject' })
    for (const { key, group } of fields) {
      this.events.push({ type: 'key', key })
      if (group) next = this.emitRow(group, cells, next)
      else this.emitValue(cells[next++])
    }
    this.events.push({ type: 'endObject' })
    return next
  }
}
