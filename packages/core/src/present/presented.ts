import { withNewline } from '../syntax/line-ends.js'
import { priceOf } from '../tokens/counter.js'
import type { Draft, Packed } from './draft.js'
import type { Job } from './job.js'
import type { Reading } from './output.js'
import type { Interpretation } from './read/interpret.js'
import type { Priced, SpellingName } from './spellings.js'

/** What a model should read for one output, and how that was arrived at. */
export class Presented {
  readonly what: Interpretation
  readonly text: string
  /** The spelling that won. */
  readonly spelling: SpellingName
  readonly truncated: boolean
  readonly cut: Draft['cut']
  readonly legends: string[]
  /** Whether it is cut, and says what has become of the rest. */
  readonly hasDirections: boolean

  constructor(
    private readonly reading: Reading,
    private readonly draft: Draft,
    private readonly job: Job,
  ) {
    this.what = reading.what
    this.text = draft.text
    this.spelling = draft.spelling
    this.truncated = draft.truncated
    this.cut = draft.cut
    this.legends = draft.legends
    this.hasDirections = draft.truncated && job.directions !== undefined && draft.isDirected !== false
  }

  /** As the library returns it. */
  packed(): Packed {
    const { text, payload, notation, tokens = this.job.count(text), truncated, omitted, nextOffset, parts } = this.draft
    const more = { ...(nextOffset !== undefined && { nextOffset }), ...(parts && { parts }) }
    return { text, payload, notation, tokens, truncated, omitted, ...more }
  }

  /**
   * The text with a last line end, unless that would be the token too many.
   *
   * @param always Whether a text with no words of ours around it gets one too.
   */
  printed(always = false): string {
    const { text, payload, notation } = this.draft
    if (!always && notation === 'text' && text === payload) return text
    const { maxTokens } = this.job.options
    return maxTokens !== undefined && this.job.count(withNewline(text)) > maxTokens ? text : withNewline(text)
  }

  /** What each spelling costs, the input as it came among them. Choosing stops counting early, so this counts anew. */
  candidates(): Priced[] {
    const { text } = this.reading
    const ours = this.draft.considered.filter(({ notation }) => notation !== 'input')
    return [...ours, ...(text === undefined ? [] : [{ notation: 'input', text } as const])].map((each) => ({
      notation: each.notation,
      tokens: priceOf(each.text, this.job.count),
    }))
  }
}
