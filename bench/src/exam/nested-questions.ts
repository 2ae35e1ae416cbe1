import type { JsonPrimitive, JsonValue } from 'toonsmith'
import { type Candidate, show } from './question.js'
import { idOf, isRow, isShort } from './table-questions.js'

/** A value is deep from this many steps below the root; an object is inner from one fewer. */
const DEEP = 4
const MOST_KEYS = 8
const ORDINALS = ['first', 'second', 'third']

/** The ways into a value. A record is named by its id, and any other item by its place, if that takes no counting. */
function stepsInto(value: unknown): [step: string, child: unknown][] {
  if (isRow(value)) return Object.entries(value).map(([key, child]) => [show(key), child])
  if (!Array.isArray(value)) return []
  const id = value.length > 1 && value.every(isRow) ? idOf(value) : undefined
  if (id === undefined) return value.slice(0, ORDINALS.length).map((item, at) => [`the ${ORDINALS[at]} item`, item])
  return value.map((row) => [`the record whose ${show(id)} is ${show(row[id])}`, row])
}

/** Every question about what lies inside records, by kind. */
export function nestedQuestions(root: JsonValue): Record<string, Candidate[]> {
  const values: Candidate[] = []
  const keys: Candidate[] = []
  const visit = (value: unknown, steps: string[]): void => {
    const path = steps.join(' > ')
    if (steps.length >= DEEP && isShort(value) && !path.includes(` is ${show(value)}`))
      values.push({ text: `What is the value at ${path}?`, answer: value as JsonPrimitive })
    const names = isRow(value) ? Object.keys(value) : []
    if (steps.length >= DEEP - 1 && names.length > 1 && names.length <= MOST_KEYS)
      keys.push({ text: `Which keys has the object at ${path}? Give a list.`, answer: names })
    for (const [step, child] of stepsInto(value)) visit(child, [...steps, step])
  }
  visit(root, [])
  return { 'deep value': values, 'inner keys': keys }
}
