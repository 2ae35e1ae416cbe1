import { legendsIn, legendsOf } from '../notations/notation-table.js'
import type { Counter } from '../tokens/counter.js'
import type { Draft, Job } from './draft.js'

const LEAST_BUDGET_FOR_LEGEND = 1000

/** As comments, which leave a document readable. */
export function legendComments(notations: readonly string[], payload: string): string[] {
  return legendsOf(notations, payload).map((legend) => `# ${legend}`)
}

/** The lines that explain a payload in these notations, if the job has legends. */
export function legendLines(notations: readonly string[], payload: string, { options, policy }: Job): string[] {
  if (!options.legend) return []
  return policy.writes === 'document' ? legendComments(notations, payload) : legendsOf(notations, payload)
}

/** TOON is known well enough to go without. */
function legendsNeededBy({ notation, parts = [], payload }: Draft): string[] {
  return legendsOf(notation === 'dense' ? [notation] : parts, payload)
}

/** The one place that remembers which legends a model has been given. */
export class LegendMemory {
  private readonly given = new Set<string>()

  remember(draft: Draft): void {
    for (const legend of legendsNeededBy(draft)) this.given.add(legend)
  }

  /** Takes note of the legends in a result that the model has read. */
  rememberIn(result: unknown): void {
    if (typeof result === 'string') for (const legend of legendsIn(result)) this.given.add(legend)
  }

  /** Whether a draft without legends needs a new one, has room for them, and is still cheaper than the original. */
  isDue(draft: Draft, original: () => string, count: Counter, budget = Number.POSITIVE_INFINITY): boolean {
    const legends = legendsNeededBy(draft)
    if (legends.every((legend) => this.given.has(legend))) return false
    const withThem = (draft.tokens ?? count(draft.text)) + count(`${legends.join('\n')}\n`)
    const hasRoom = draft.truncated ? budget >= LEAST_BUDGET_FOR_LEGEND : withThem < budget
    return hasRoom && withThem < count(original(), withThem)
  }
}

/** What `legend: true` would have given for a draft that is whole and has room, without the work of drafting again. */
export function withLegends(draft: Draft): Draft {
  const at = draft.text.lastIndexOf(draft.payload)
  const text = `${draft.text.slice(0, at)}${legendsNeededBy(draft).join('\n')}\n${draft.text.slice(at)}`
  return { ...draft, text, tokens: undefined }
}
