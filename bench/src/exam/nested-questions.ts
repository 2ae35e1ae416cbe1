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

/** Calls `visit` for every value that a path of steps leads to. */
function walk(value: unknown, visit: (value: unknown, steps: string[]) => void, steps: string[] = []): void {
  visit(value, steps)
  for (const [step, child] of stepsInto(value)) walk(child, visit, [...steps, step])
}

/** A question for each short scalar that lies at least so many steps down. */
export function pathQuestions(root: JsonValue, depth = 1): Candidate[] {
  const questions: Candidate[] = []
  walk(root, (value, steps) => {
    const path = steps.join(' > ')
    if (steps.length >= depth && isShort(value) && !path.includes(` is ${show(value)}`))
      questions.push({ text: `What is the value at ${path}?`, answer: value as JsonPrimitive })
  })
  return questions
}

/** Every question about what lies inside records, by kind. */
export function nestedQuestions(root: JsonValue): Record<string, Candidate[]> {
  const keys: Candidate[] = []
  walk(root, (value, steps) => {
    const names = isRow(value) ? Object.keys(value) : []
    if (steps.length >= DEEP - 1 && names.length > 1 && names.length <= MOST_KEYS)
      keys.push({ text: `Which keys has the object at ${steps.join(' > ')}? Give a list.`, answer: names })
  })
  return { 'deep value': pathQuestions(root, DEEP), 'inner keys': keys }
}
