import { writeJson } from '../../formats/json/write-json.js'
import type { Replayed } from './replay.js'
import type { ToolCall } from './shapes/step.js'

/** An agent uses what it has learnt within this many calls, or not because of that result. */
const NEXT_CALLS = 3
/** A conversation that has shown more ids than this forgets them, and starts afresh. */
const MOST_SEEN = 500_000

/** Words of three or more characters with a digit, an underscore or an inner capital. */
function idsIn(text: string): Set<string> {
  return new Set((text.match(/\w{3,}/g) ?? []).filter((word) => /[\d_]|.[A-Z]/.test(word)))
}

export interface NextSteps {
  /** The cut results from which the agent's next calls took an id or a name. */
  needed: number
  /** Those whose first page has all that was taken. */
  served: number
}

interface Cut {
  /** First seen in this result. */
  learnt: Set<string>
  shown: Set<string>
  calls: number
  used: string[]
}

/** Follows one conversation, and tells whether each first page held what the agent went on to use. */
export class NextStepJudge {
  private readonly seen = new Set<string>()
  private open: Cut[] = []

  constructor(private readonly tally: NextSteps) {}

  meet(step: ToolCall | Replayed): void {
    const ids = idsIn('args' in step ? writeJson(step.args) : step.text)
    if ('args' in step) {
      for (const cut of this.open) {
        cut.used.push(...[...ids].filter((id) => cut.learnt.has(id)))
        cut.calls++
      }
      this.close(({ calls }) => calls === NEXT_CALLS)
    } else if (step.firstPage) {
      const learnt = new Set([...ids].filter((id) => !this.seen.has(id)))
      this.open.push({ learnt, shown: idsIn(step.firstPage.text), calls: 0, used: [] })
    }
    if (this.seen.size > MOST_SEEN) this.seen.clear()
    for (const id of ids) this.seen.add(id)
  }

  /** Judges the cuts that are done with; by default all, for the end of the conversation. */
  close(isDone: (cut: Cut) => boolean = () => true): void {
    for (const { used, shown } of this.open.filter(isDone)) {
      if (used.length > 0) this.tally.needed++
      if (used.length > 0 && used.every((id) => shown.has(id))) this.tally.served++
    }
    this.open = this.open.filter((cut) => !isDone(cut))
  }
}
