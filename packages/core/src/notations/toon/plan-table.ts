import { type Field, type Group, plainField } from '../../syntax/group.js'
import { ExactNumber } from '../../value/exact-number.js'
import { RawString } from '../../value/raw-string.js'
import type { Scalar, Value, ValueObject } from '../../value/value.js'

/** Whether a value takes one cell: a scalar, or raw text in its place. */
export function isLeaf(value: Value): value is Scalar {
  return typeof value !== 'object' || value === null || value instanceof ExactNumber || value instanceof RawString
}

function isRecord(value: Value): value is ValueObject {
  return !isLeaf(value) && !Array.isArray(value)
}

/** The header for `records` if TOON writes them as a table (§9.3): same keys, and only scalars or such records below. */
export function planTable(records: readonly Value[]): Group | undefined {
  if (records.length > 1 && !mayShareHeader(records[0], records[1])) return undefined
  const group = groupOf(records[0])
  if (group === undefined) return undefined
  for (let index = 1; index < records.length; index++) if (!fitsGroup(records[index], group)) return undefined
  return group
}

// Every object is a candidate for a keyed table. Without this glance, each level of a deep object would first build
// a header for everything below it.
function mayShareHeader(first: Value, second: Value): boolean {
  if (!isRecord(first) || !isRecord(second)) return false
  for (const key of Object.keys(first)) {
    if (!Object.hasOwn(second, key)) return false
    if (!isLeaf(first[key]) && !mayShareHeader(first[key], second[key])) return false
  }
  return true
}

/** The header that one record calls for, or `undefined` if it cannot be a row. */
export function groupOf(record: Value): Group | undefined {
  if (!isRecord(record)) return undefined
  const fields: Field[] = []
  for (const key of Object.keys(record)) {
    const value = record[key]
    const group = isLeaf(value) ? undefined : groupOf(value)
    if (group === undefined && !isLeaf(value)) return undefined
    fields.push(plainField(key, group))
  }
  return fields.length > 0 ? { fields, presets: [] } : undefined
}

export function fitsGroup(record: Value, group: Group): boolean {
  if (!isRecord(record)) return false
  const { fields } = group
  let count = 0
  // Records nearly always list their keys in one order, and for…in then reads each value without a look-up.
  for (const key in record) {
    if (count === fields.length || key !== fields[count].key) return fitsInAnyOrder(record, group, count)
    if (!fitsField(record[key], fields[count++])) return false
  }
  return count === fields.length
}

/** Finishes `fitsGroup` for a record whose keys leave the header's order after `checked` fields. */
function fitsInAnyOrder(record: ValueObject, { fields }: Group, checked: number): boolean {
  if (Object.keys(record).length !== fields.length) return false
  return fields.slice(checked).every((field) => Object.hasOwn(record, field.key) && fitsField(record[field.key], field))
}

function fitsField(value: Value, { group }: Field): boolean {
  return group === undefined ? isLeaf(value) : fitsGroup(value, group)
}
