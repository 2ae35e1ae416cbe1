import { listNames, plural } from '../errors/quote-input.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { writeJson } from '../formats/json/write-json.js'
import { normalize } from '../value/normalize.js'
import type { Job } from './job.js'

/** Keeps data that finds its way into a sentence from starting a line of its own. */
function oneLine(text: string): string {
  return text.replace(/[\r\n\v\f\x85\u2028\u2029]+/g, ' ').trim()
}

export function printNextActions(actions: readonly string[]): string[] {
  return actions.length > 1
    ? ['Next:', ...actions.map((action) => `- ${oneLine(action)}`)]
    : actions.map((action) => `Next: ${oneLine(action)}`)
}

const MOST_NAMED_FIELDS = 12

const sentences = (given: string | readonly string[] = []): string[] => [given].flat().map(oneLine).filter(Boolean)

/** The words around a payload: summary, context and notes before it, next actions after it. */
export class Frame {
  readonly budget: number
  readonly offset: number
  private readonly before: string[]
  private readonly after: string[]

  /** @param more Said after the job's own notes. */
  constructor(
    private readonly job: Job,
    summary: string | undefined,
    more: string[] = [],
  ) {
    const { context = {}, notes, next, maxTokens = Number.POSITIVE_INFINITY, offset = 0 } = job.options
    this.budget = maxTokens
    this.offset = offset
    const facts = Object.entries(context)
      .filter(([, fact]) => fact !== undefined)
      .map(([name, fact]) => [name, normalize(fact)] as const)
      .map(([name, fact]) => `${name}: ${typeof fact === 'string' ? fact : writeJson(fact)}`)
    const leftOut = job.leftOut.length > 0 ? `fields left out: ${listNames(job.leftOut, MOST_NAMED_FIELDS)}` : ''
    this.before = [summary, facts.join('; '), notes, job.notes, more, leftOut].flatMap((each) => sentences(each))
    this.after = printNextActions(sentences(next))
  }

  around(notices: string[], payload: string): string {
    const own = [this.job.before, payload, this.job.after].filter(Boolean)
    return [...this.before, ...notices.map(oneLine), ...own, ...this.after].join('\n')
  }

  tooSmall(needed: number): Error {
    return new ToonsmithError({
      code: 'BUDGET_TOO_SMALL',
      problem: `A budget of ${plural(this.budget, 'token')} cannot hold even the notice of what was cut`,
      expected: `at least ${needed} tokens`,
      hint: `Set maxTokens (--max-tokens) to ${needed} or more.`,
    })
  }
}
