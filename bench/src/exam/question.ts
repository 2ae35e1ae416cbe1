import type { JsonPrimitive } from 'toonsmith'
import type { Random } from '../seeded-random.js'

export interface Question {
  kind: string
  text: string
  /** A list is right in any order. */
  answer: JsonPrimitive | string[]
}

export type Candidate = Omit<Question, 'kind'>

/** This kind tests what a format can show, not how well it is read, so it is left out of the totals. */
export const NOTICING_A_CUT = 'noticing a cut'

export const show = (value: unknown): string => JSON.stringify(value)

/** Up to `each` of every kind. Answers take turns, so that a rare one such as "absent" comes up as often as a common one. */
export function draw(candidates: Record<string, Candidate[]>, each: number, random: Random): Question[] {
  const takeOne = <Item>(items: Item[]): Item => items.splice(random.below(items.length), 1)[0]
  return Object.entries(candidates).flatMap(([kind, possible]) => {
    const open = [...new Map(possible.map((candidate) => [candidate.text, candidate])).values()]
    const drawn: Question[] = []
    let answers: string[] = []
    while (drawn.length < each && open.length > 0) {
      if (answers.length === 0) answers = [...new Set(open.map(({ answer }) => show(answer)))]
      const answer = takeOne(answers)
      const chosen = random.pick(open.filter((candidate) => show(candidate.answer) === answer))
      drawn.push({ kind, ...open.splice(open.indexOf(chosen), 1)[0] })
    }
    return drawn
  })
}
