import type { JsonValue } from 'toonsmith'
import { pathQuestions } from './nested-questions.js'
import type { Candidate } from './question.js'

/**
 * Every question whose answer lies behind a name, by kind. It is asked only if the answer stands less often in `named`
 * than in `plain`, which is the same document without names.
 */
export function nameQuestions(value: JsonValue, plain: string, named: string): Record<string, Candidate[]> {
  const times = (text: string, { answer }: Candidate): number => text.split(`${answer}`).length - 1
  const changed = pathQuestions(value).filter(
    (each) => typeof each.answer === 'string' && each.answer.length > 3 && times(named, each) < times(plain, each),
  )
  return {
    'named start': changed.filter((each) => times(named, each) === 0),
    'named value': changed.filter((each) => times(named, each) > 0),
  }
}
