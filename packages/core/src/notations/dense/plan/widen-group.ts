import { type Field, type Group, plainField } from '../../../syntax/group.js'
import { isObject, isScalar, type Value, type ValueObject } from '../../../value/value.js'

/**
 * Changes a table's group, if it was planned from a sample, until `row` can be written by it too. Returns false if
 * there is no way: the row is not a record, or would come out as a blank line.
 */
export function admitRow(group: Group, row: Value): boolean {
  if (!isObject(row)) return false
  widenGroup(group, row)
  const { fields, presets } = group
  return fields.length > 1 || Object.hasOwn(row, fields[0].key) || Object.keys(row).length > presets.length
}

/** A record can name any extra key and override any preset. All it cannot do is lack a key, so that becomes optional. */
function widenGroup(group: Group, record: ValueObject): void {
  let holesLost = false
  for (const field of group.fields) {
    if (Object.hasOwn(record, field.key)) {
      if (field.group) widenInside(field.group, record[field.key], field.map)
    } else if (!field.optional) holesLost = field.optional = true
  }
  if (!holesLost && group.presets.every(({ key }) => Object.hasOwn(record, key))) return
  const optional = new Set(group.fields.filter((field) => field.optional).map((field) => field.key))
  group.presets = group.presets.filter(({ key, pattern }) => {
    const present = Object.hasOwn(record, key)
    if (present && !pattern?.holes.some((hole) => optional.has(hole))) return true
    group.fields.push({ ...plainField(key), optional: !present } satisfies Field)
    return false
  })
}

function widenInside(group: Group, value: Value, map: boolean): void {
  if (isScalar(value)) return
  if (isObject(value) && !map) widenGroup(group, value)
  else for (const child of Object.values(value)) widenInside(group, child, map && Array.isArray(value))
}
