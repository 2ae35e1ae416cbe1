import type { Group } from '../syntax/group.js'
import { withKey } from '../value/key-order.js'
import { setOwn, type Value, type ValueObject } from '../value/value.js'
import type { Sink, Slot } from './sink.js'

export class ValueBuilder implements Sink {
  private readonly root: Value[] = []
  private readonly outer: (Value[] | ValueObject)[] = []
  /** Where each open container stands in the one around it. */
  private readonly slots: Slot[] = []
  private current: Value[] | ValueObject = this.root
  private nextCell = 0

  constructor(private readonly keepsOrder: boolean) {}

  result(): Value {
    return this.root[0]
  }

  has(key: string): boolean {
    return Object.hasOwn(this.current, key)
  }

  add(slot: Slot, value: Value): void {
    if (slot === undefined) (this.current as Value[]).push(value)
    else {
      const object = withKey(this.current as ValueObject, slot, value, this.keepsOrder)
      if (object !== this.current) this.replaceCurrent(object)
    }
  }

  private replaceCurrent(object: ValueObject): void {
    const [around, slot] = [this.outer[this.outer.length - 1], this.slots.at(-1)]
    if (Array.isArray(around)) around[around.length - 1] = object
    else setOwn(around, slot as string, object)
    this.current = object
  }

  addRow(slot: Slot, group: Group, cells: Value[]): void {
    this.nextCell = 0
    this.add(slot, this.buildRecord(group, cells))
  }

  addList(slot: Slot, _declaredLength: number, items: Value[]): void {
    this.add(slot, items)
  }

  openObject(slot: Slot): void {
    this.open(slot, {})
  }

  openList(slot: Slot): void {
    this.open(slot, [])
  }

  close(): void {
    this.current = this.outer.pop() as Value[] | ValueObject
    this.slots.pop()
  }

  private open(slot: Slot, container: Value[] | ValueObject): void {
    this.add(slot, container)
    this.slots.push(slot)
    this.outer.push(this.current)
    this.current = container
  }

  private buildRecord({ fields }: Group, cells: Value[]): ValueObject {
    let record: ValueObject = {}
    for (let at = 0; at < fields.length; at++) {
      const { key, group } = fields[at]
      record = withKey(
        record,
        key,
        group === undefined ? cells[this.nextCell++] : this.buildRecord(group, cells),
        this.keepsOrder,
      )
    }
    return record
  }
}
