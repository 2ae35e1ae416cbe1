import { type Group, type Preset, plainField } from '../../../syntax/group.js'
import { isObject, type ValueObject } from '../../../value/value.js'
import { givesValue } from '../pattern.js'

/** The first records of a sorted list may agree where the rest do not. These two check a plan against all of them. */

export function countOverrides({ fields, presets }: Group, record: ValueObject, overrides: Map<Preset, number>): void {
  for (const preset of presets) if (!givesValue(preset, record)) overrides.set(preset, (overrides.get(preset) ?? 0) + 1)
  for (const { key, group, map } of fields) {
    const inner = group && !map && Object.hasOwn(record, key) ? record[key] : undefined
    if (group && isObject(inner)) countOverrides(group, inner, overrides)
  }
}

/** Gives a cell to each default or pattern that more than `most` records override. */
export function dropRarePresets(group: Group, overrides: Map<Preset, number>, most: number): void {
  for (const field of group.fields) if (field.group) dropRarePresets(field.group, overrides, most)
  const isRare = (preset: Preset): boolean => (overrides.get(preset) ?? 0) > most
  for (const { key } of group.presets.filter(isRare)) group.fields.push(plainField(key))
  group.presets = group.presets.filter((preset) => !isRare(preset))
}
