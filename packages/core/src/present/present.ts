import { outcomeOf } from '../errors/attempt.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import type { Draft } from './draft.js'
import { draftData } from './draft-data.js'
import { draftText } from './draft-text.js'
import { type Job, jobFor, type Settings, type Way } from './job.js'
import { withLegendIfItPays } from './legends.js'
import { selectIn } from './omit/selector.js'
import type { Output, Reading } from './output.js'
import { Presented } from './presented.js'
import { PLAIN_TEXT } from './read/interpret.js'
import { readOutput } from './read/read-output.js'

/**
 * Turns what a tool gave into what a model reads: it reads the output, leaves out what is to be omitted, answers a
 * question, cuts to the budget and chooses the cheapest spelling. It keeps nothing, and remembers nothing.
 *
 * @example
 * present({ text: '[{"id": 1, "pin": 7}]' }, { omit: ['pin'] }).text
 */
export function present(output: Output | Reading, settings: Settings = {}, way: Way = {}): Presented {
  const reading = selectIn('what' in output ? output : readOutput(output, settings), settings)
  // A very small budget is better spent on the output than on where the rest is.
  const jobs = [...(way.rest?.directions ?? []), undefined].map((each) => jobFor(reading, settings, way, each))
  return firstThatFits(jobs, (job) => {
    const draft = withLegendIfItPays(reading, job, (each) => draftOf(reading, each))
    return new Presented(reading, draft, job)
  })
}

function draftOf(reading: Reading, job: Job): Draft {
  const { what, text = '', before, after } = reading
  if (what.kind !== 'data') return draftText(text, what, job)
  const asData = (): Draft => draftData(what.value, reading, job)
  // The words around the data may by themselves be over the budget.
  const drafts = before || after ? [asData, () => draftText(text, PLAIN_TEXT, job)] : [asData]
  return firstThatFits(drafts, (draft) => draft())
}

function firstThatFits<Choice, Result>(choices: Choice[], attempt: (choice: Choice) => Result): Result {
  for (const choice of choices.slice(0, -1)) {
    const result = outcomeOf(() => attempt(choice))
    if (!(result instanceof ToonsmithError)) return result
    if (result.code !== 'BUDGET_TOO_SMALL') throw result
  }
  return attempt(choices[choices.length - 1])
}
