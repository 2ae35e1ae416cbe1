import { type Field, type Group, plainField } from '../../syntax/group.js'
import { isObject, isScalar, type Value, type ValueObject } from '../../value/value.js'

/**
 * Changes a group that was planned from a sample until `record` can be written by it too. A record can name any extra
 * key and override any preset; all it cannot do is lack a key, so such a key becomes an optional cell.
 */
export function widenGroup(group: Group, record: ValueObject): void {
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
