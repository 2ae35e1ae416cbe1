import { outcomeOf } from '../errors/attempt.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { legendsOf } from '../notations/legends.js'
import type { Draft } from './draft.js'
import { asksQuestion, type Job } from './job.js'
import type { Reading } from './output.js'

/** Unasked, a legend must cost less than this share of what the spelling saves. */
const MOST_OF_SAVING = 0.1

/** The lines that explain a payload in these notations, if the job has legends. */
export function legendLines(notations: readonly string[], payload: string, { options }: Job): string[] {
  return options.legend ? legendsOf(notations, payload) : []
}

/** A message gets a legend unasked where that is a small part of the saving. TOON is known well enough to go without. */
export function withLegendIfItPays(reading: Reading, job: Job, draftOf: (job: Job) => Draft): Draft {
  const { options, count } = job
  const draft = draftOf(job)
  if (options.legend !== undefined || job.isDocument) return draft
  const legends = legendsOf(draft.notation === 'dense' ? ['dense'] : (draft.parts ?? []), draft.payload)
  if (legends.length === 0) return draft

  const [cost, tokens] = [count(`${legends.join('\n')}\n`), draft.tokens ?? count(draft.text)]
  // What a cut or a question leaves out is no saving of the spelling's.
  const isWhole = !draft.truncated && !options.offset && !asksQuestion(options)
  const original = (isWhole && reading.text) || draft.unshortened()
  const enough = (draft.text === draft.payload ? tokens : count(draft.payload)) + cost / MOST_OF_SAVING
  if (count(original, enough) <= enough) return draft

  if (draft.truncated) {
    const explained = outcomeOf(() => draftOf({ ...job, options: { ...options, legend: true } }))
    return explained instanceof ToonsmithError ? draft : explained
  }
  const at = draft.text.lastIndexOf(draft.payload) - (reading.before ? reading.before.length + 1 : 0)
  const text = `${draft.text.slice(0, at)}${legends.join('\n')}\n${draft.text.slice(at)}`
  // A whole result is never cut to make room for its legend.
  const fits =
    options.maxTokens === undefined || tokens + 2 * cost <= options.maxTokens || count(text) <= options.maxTokens
  return fits ? { ...draft, text, legends, tokens: undefined } : draft
}
