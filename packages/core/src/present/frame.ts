import { badOption, wholeNumber } from '../errors/bad-option.js'
import { plural } from '../errors/quote-input.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { writeJson } from '../formats/json/write-json.js'
import { normalize } from '../value/normalize.js'
import type { FrameOptions } from './options.js'

/** Keeps data that finds its way into a sentence from starting a line of its own. */
function oneLine(text: string): string {
  return text.replace(/[\r\n\v\f\x85\u2028\u2029]+/g, ' ').trim()
}

export function printNextActions(actions: readonly string[]): string[] {
  return actions.length > 1
    ? ['Next:', ...actions.map((action) => `- ${oneLine(action)}`)]
    : actions.map((action) => `Next: ${oneLine(action)}`)
}

function sentences(option: string, given: unknown = []): string[] {
  const list: unknown[] = Array.isArray(given) ? given : [given]
  if (list.every((each) => typeof each === 'string')) return list.map(oneLine).filter((each) => each !== '')
  throw badOption(
    option,
    given,
    'text',
    `${option}: ${option === 'summary' ? "'3 open issues'" : "['get_issue for details']"}`,
  )
}

/** The words around a payload: summary, context and notes before it, next actions after it. */
export class Frame {
  readonly budget: number
  readonly offset: number
  private readonly before: string[]
  private readonly after: string[]

  constructor({ summary, context, notes, next, maxTokens, offset = 0 }: FrameOptions, moreNotes: string[] = []) {
    this.budget = maxTokens === undefined ? Number.POSITIVE_INFINITY : wholeNumber('maxTokens', maxTokens, 0, 2000)
    this.offset = wholeNumber('offset', offset, 0, 20)
    if (context !== undefined && typeof context !== 'object')
      throw badOption('context', context, 'facts by name', "context: { timeZone: 'UTC' }")
    const facts = Object.entries(context ?? {})
      .filter(([, fact]) => fact !== undefined)
      .map(([name, fact]) => [name, normalize(fact)] as const)
      .map(([name, fact]) => `${name}: ${typeof fact === 'string' ? fact : writeJson(fact)}`)
    this.before = [
      ...sentences('summary', summary),
      ...sentences('context', facts.join('; ')),
      ...sentences('notes', notes),
      ...moreNotes.map(oneLine),
    ]
    this.after = printNextActions(sentences('next', next))
  }

  around(notices: string[], payload: string): string {
    return [...this.before, ...notices.map(oneLine), ...(payload === '' ? [] : [payload]), ...this.after].join('\n')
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
