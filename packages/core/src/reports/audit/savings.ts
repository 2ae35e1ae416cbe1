import type { BeforeAndAfter, NoSaving } from '../../calls/log-entry.js'
import { withCommas } from '../../errors/quote-input.js'
import { getOwn } from '../../value/value.js'
import type { Call } from './logged-call.js'

export interface ToolTotals {
  tool: string
  calls: number
  failures: number
  text: BeforeAndAfter
  structured: BeforeAndAfter
  /** Of what a model reads: the text, or else the structured content. The two are copies, so they are never added. */
  saved: number
}

/** Results on which nothing was saved, for one reason. */
export interface Unsaved {
  reason: string
  calls: number
  tokens: number
  /** The costliest first. */
  tools: string[]
  meaning: string
  remedy?: string
}

export interface Savings {
  tools: ToolTotals[]
  /** Definitions count once for each time that they were listed, although a client sends them on every turn. */
  totals: Record<'definitions' | 'results' | 'all', BeforeAndAfter>
  /** The part of the saving that is on results which a budget cut. */
  cut: { calls: number; saved: number }
  unsaved: Unsaved[]
  /** Flags that would save more, each with the evidence. */
  advice: string[]
}

const ASK_LESS = '--max-tokens, with which the model can search a long result'
const PLAIN: [string, string] = ['plain text', `--fold, for logs and listings; or ${ASK_LESS}`]

const REASONS: Record<NoSaving | 'fold-off' | 'unknown', [meaning: string, remedy?: string]> = {
  'fold-off': ['text or data that only folding shortens', '--fold'],
  file: ["a file's contents, which stay verbatim", '"verbatim": false for the tool, if it returns no files'],
  diff: ['a diff, which stays verbatim'],
  raw: ['asked for as it is'],
  search: PLAIN,
  'plain-text': PLAIN,
  'no-header': ['a table without a plain header', ASK_LESS],
  'would-lose-words': ['data whose comments or spelling would be lost', ASK_LESS],
  unreadable: ['text that resembles data, but does not read as any', ASK_LESS],
  'no-cheaper': [
    'data that is already in its cheapest spelling',
    '"omit": […] for fields that the model does not need',
  ],
  disabled: ['the config leaves the tool alone', 'remove its "enabled": false'],
  app: ['an app reads it too'],
  'for-user': ['a person reads it'],
  error: ['an error, which stays as it is', 'the proposed absorb rules, if there are any'],
  'no-text': [
    'no text, only images or structured content',
    '--text-only, if the client shows the model structured content',
  ],
  unknown: ['the log gives no reason', 'record it again with this version'],
}

/** A result that still costs this much is worth a budget. */
const LARGE_RESULT = 4000

const nothing = (): BeforeAndAfter => ({ before: 0, after: 0 })

function addTo(total: BeforeAndAfter, { before, after }: BeforeAndAfter): void {
  total.before += before
  total.after += after
}

export class SavingsTally {
  private readonly tools = new Map<string, ToolTotals>()
  private readonly definitions = nothing()
  private readonly results = nothing()
  /** For each reason, the calls, and the tokens by tool. */
  private readonly unsaved = new Map<string, { calls: number; byTool: Map<string, number> }>()
  private wholeDefinitions = 0
  private foldable = 0
  private readonly cut = { calls: 0, saved: 0 }
  private readonly large = { calls: 0, tokens: 0 }

  add(call: Call): void {
    const { tool, outcome, tokens, definitions = nothing(), foldable = 0 } = call
    const { text, structured } = tokens
    const read = { before: text.before || structured.before, after: text.after || structured.after }
    const total = this.tools.get(tool) ?? {
      tool,
      calls: 0,
      failures: 0,
      text: nothing(),
      structured: nothing(),
      saved: 0,
    }
    this.tools.set(tool, total)
    total.calls++
    if (outcome !== 'ok' && outcome !== 'cancelled') total.failures++
    total.saved += read.before - read.after
    addTo(total.text, text)
    addTo(total.structured, structured)
    addTo(this.results, read)
    addTo(this.definitions, definitions)
    if (definitions.after >= definitions.before) this.wholeDefinitions += definitions.before
    this.foldable += foldable
    if (call.cut) {
      this.cut.calls++
      this.cut.saved += read.before - read.after
    }
    if (read.after > LARGE_RESULT && call.reason !== 'file') {
      this.large.calls++
      this.large.tokens += read.after
    }
    if (read.before > 0 && read.after >= read.before) this.addUnsaved(call, read.after)
  }

  savings(): Savings {
    const { definitions, results } = this
    const all = { ...definitions }
    addTo(all, results)
    const unsaved = [...this.unsaved].map(([reason, { calls, byTool }]): Unsaved => {
      const [meaning, remedy] = getOwn<[string, string?]>(REASONS, reason) ?? [reason]
      const tools = [...byTool].sort((a, b) => b[1] - a[1])
      const tokens = tools.reduce((sum, [, each]) => sum + each, 0)
      return { reason, calls, tokens, tools: tools.map(([tool]) => tool), meaning, remedy }
    })
    return {
      tools: [...this.tools.values()].sort((a, b) => b.saved - a.saved),
      totals: { definitions, results, all },
      cut: this.cut,
      unsaved: unsaved.sort((a, b) => b.tokens - a.tokens),
      advice: this.advice(),
    }
  }

  private addUnsaved({ tool, outcome, reason: given }: Call, tokens: number): void {
    const reason = given ?? (outcome === 'error' ? 'error' : 'unknown')
    const entry = this.unsaved.get(reason) ?? { calls: 0, byTool: new Map() }
    this.unsaved.set(reason, entry)
    entry.calls++
    entry.byTool.set(tool, (entry.byTool.get(tool) ?? 0) + tokens)
  }

  private advice(): string[] {
    const { wholeDefinitions, foldable, large } = this
    const structured = [...this.tools.values()].reduce((sum, tool) => sum + tool.structured.after, 0)
    const offers: [tokens: number, words: string][] = [
      [
        wholeDefinitions,
        `--brief-tools shortens the ${withCommas(wholeDefinitions)} tokens of definitions that were sent whole; leave it off for Claude Code and Codex`,
      ],
      [foldable, `--fold would have saved ${withCommas(foldable)} more tokens`],
      [
        large.tokens,
        `--max-tokens ${LARGE_RESULT} would cut ${large.calls} of the results, which took ${withCommas(large.tokens)} tokens`,
      ],
      [
        structured,
        `--text-only drops ${withCommas(structured)} tokens of structured content, for a client that shows the model that`,
      ],
    ]
    return offers.flatMap(([tokens, words]) => (tokens > 0 ? [words] : []))
  }
}
