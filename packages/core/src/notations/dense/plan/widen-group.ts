import { type Field, type Group, plainField } from '../../../syntax/group.js'
import { isObject, isScalar, type Value, type ValueObject } from '../../../value/value.js'

/** Asked when a record would have two empty cells in a row. `true` lets it. */
type Excuse = () => boolean

/**
 * Changes a table's group, if it was planned from a sample, until `row` can be written by it too. Returns false if
 * there is no way: the row is not a record, or would come out as a blank line.
 */
export function admitRow(group: Group, row: Value, excuse?: Excuse): boolean {
  if (!isObject(row)) return false
  widenGroup(group, row, excuse)
  const { fields, presets } = group
  return fields.length > 1 || Object.hasOwn(row, fields[0].key) || Object.keys(row).length > presets.length
}

/** A record can name any extra key and override any preset. All it cannot do is lack a key, so that becomes optional. */
function widenGroup(group: Group, record: ValueObject, excuse?: Excuse): void {
  let holesLost = false
  for (const field of group.fields) {
    if (Object.hasOwn(record, field.key)) {
      if (field.group) widenInside(field.group, record[field.key], field.map, excuse)
    } else if (!field.optional) holesLost = field.optional = true
  }
  if (holesLost || !group.presets.every(({ key }) => Object.hasOwn(record, key))) dropBrokenPresets(group, record)
  if (hasEmptyRun(group, record) && !(group.fields.some(({ optional }) => !optional) && excuse?.()))
    separateOptional(group)
}

function dropBrokenPresets(group: Group, record: ValueObject): void {
  const optional = new Set(group.fields.filter((field) => field.optional).map((field) => field.key))
  group.presets = group.presets.filter(({ key, pattern }) => {
    const present = Object.hasOwn(record, key)
    if (present && !pattern?.holes.some((hole) => optional.has(hole))) return true
    group.fields.push({ ...plainField(key), optional: !present } satisfies Field)
    return false
  })
}

function hasEmptyRun({ fields }: Group, record: ValueObject): boolean {
  const isEmpty = ({ key, optional }: Field): boolean => optional && !Object.hasOwn(record, key)
  return fields.some((field, at) => at > 0 && isEmpty(field) && isEmpty(fields[at - 1]))
}

/**
 * Parts all optional fields by required ones, since nothing is known of the records so far. A field that finds no place
 * leaves the header, and is named.
 */
function separateOptional(group: Group): void {
  const fields: Field[] = []
  const homeless: Field[] = []
  for (const field of group.fields) (field.optional && fields.at(-1)?.optional ? homeless : fields).push(field)
  for (let at = fields.length; at >= 0 && homeless.length > 0; at--)
    if (!fields[at - 1]?.optional && !fields[at]?.optional) fields.splice(at, 0, homeless.shift() as Field)
  group.fields = fields
}

function widenInside(group: Group, value: Value, map: boolean, excuse?: Excuse): void {
  if (isScalar(value)) return
  if (isObject(value) && !map) widenGroup(group, value, excuse)
  else for (const child of Object.values(value)) widenInside(group, child, map && Array.isArray(value), excuse)
}
