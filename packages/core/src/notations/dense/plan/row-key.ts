import type { Group } from '../../../syntax/group.js'
import type { ValueObject } from '../../../value/value.js'
import { ROW_KEY } from '../pattern.js'
import { estimateText, PRICE } from './estimate-tokens.js'
import { estimatePattern } from './find-pattern.js'
import type { MeasuredObject } from './measure.js'

/** If each record of a map repeats its key in a cell, makes that cell a pattern. Returns what this saves. */
export function takeIdFromKey(group: Group, { keys, children }: MeasuredObject): number {
  const repeats = group.fields.find(({ key }) =>
    children.every(({ value, keys: own, children: cells }, at) => {
      return (value as ValueObject)[key] === keys[at] && !cells?.[own?.indexOf(key) ?? 0].literal
    }),
  )
  const others = group.fields.filter((field) => field !== repeats)
  if (repeats === undefined || others.every(({ optional }) => optional)) return 0
  const pattern = { texts: ['', ''], holes: [ROW_KEY] }
  const saving =
    keys.reduce((sum, key) => sum + estimateText(key) + PRICE.comma, 0) - PRICE.equals - estimatePattern(pattern)
  if (saving <= 0) return 0
  for (const preset of group.presets) {
    const holes = preset.pattern?.holes.map((hole) => (hole === repeats.key ? ROW_KEY : hole))
    if (preset.pattern && holes) preset.pattern = { ...preset.pattern, holes }
  }
  group.fields = others
  group.presets.unshift({ key: repeats.key, value: null, pattern })
  return saving
}
