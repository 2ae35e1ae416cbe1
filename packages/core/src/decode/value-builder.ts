import type { Group } from '../syntax/group.js'
import { setOwn, type Value, type ValueObject } from '../value/value.js'
import type { Sink, Slot } from './sink.js'

export class ValueBuilder implements Sink {
  private readonly root: Value[] = []
  private readonly outer: (Value[] | ValueObject)[] = []
  private current: Value[] | ValueObject = this.root
  private nextCell = 0

  result(): Value {
    return this.root[0]
  }

  has(key: string): boolean {
    return Object.hasOwn(this.current, key)
  }

  add(slot: Slot, value: Value): void {
    if (slot === undefined) (this.current as Value[]).push(value)
    else setOwn(this.current as ValueObject, slot, value)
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
  }

  private open(slot: Slot, container: Value[] | ValueObject): void {
    this.add(slot, container)
    this.outer.push(this.current)
    this.current = container
  }

  private buildRecord({ fields }: Group, cells: Value[]): ValueObject {
    const record: ValueObject = {}
    for (let at = 0; at < fields.length; at++) {
      const { key, group } = fields[at]
      setOwn(record, key, group === undefined ? cells[this.nextCell++] : this.buildRecord(group, cells))
    }
    return record
  }
}
