import type { ResultKind } from '../../calls/log-entry.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { headOf } from '../../formats/text-window.js'
import { counterFor } from '../../tokens/count-tokens.js'
import { type Advice, advise } from './advice.js'
import type { Way } from './carriers.js'
import { Follower, type Shared } from './follower.js'
import { Bill, PRICES, type Prices } from './ledger.js'
import { NextStepJudge } from './next-steps.js'
import { type Deployment, Replay } from './replay.js'
import { type OnBroken, readEntries } from './shapes/read-entries.js'
import { readEntry, SHAPES } from './shapes/shapes.js'
import { type Conversation, conversationsIn } from './shapes/wrappers.js'
import { addTo, type DearResult, emptySum, type Sum, Tally, type ToolSum } from './tally.js'

export interface FileSum extends Sum {
  name: string
  shape?: string
  conversations: number
  brokenLines: number
  /** The numbers of the first few. */
  brokenAt: number[]
  /** Set if a fault kept the rest of a document from being read. */
  isCutShort?: boolean
}

/** In new tokens of input. */
export interface BillFigures {
  today: number
  /** With nothing cut. */
  after: number
  parts: Record<'firstPrompt' | 'results' | 'history' | 'output', number>
  requests: number
  /** Those for which the log has no usage, so that it is estimated from the text. */
  estimatedRequests: number
  prices: Prices
}

export interface ConversationFigures extends Advice {
  bill: BillFigures
  total: Tally['total'] & { conversations: number }
  kinds: Record<ResultKind, Sum>
  ways: Record<Way, Sum>
  tools: ToolSum[]
  dearest: DearResult[]
  /** The most tokens that one result keeps, with any budget. */
  largest: number
  /** Under a budget: how many results it cuts, and what all results cost when those show only a first page. */
  cut?: Tally['cut'] & {
    maxTokens: number
    /** The bill under this budget and some others, where each cut costs one more request. */
    budgets: { maxTokens: number; bill: number }[]
    /** The budget with the lowest bill; `null` if none beats cutting nothing. */
    best: number | null
  }
}

export interface ConversationOptions extends Deployment {
  prices?: Partial<Prices>
  /** Whether the figures may quote the start of the dearest results. */
  quote?: boolean
}

const MOST_NAMED_LINES = 5
const USUAL_BUDGETS = [500, 1000, 2000, 4000, 8000]

/** Says what toonsmith would have saved on recorded conversations. It is given one file after another. */
export class ConversationSurvey {
  private readonly tally: Tally
  private readonly budgets: number[]
  private readonly shared: Shared
  private conversations = 0

  constructor(private readonly options: ConversationOptions) {
    const { maxTokens, prices, tokenizer, quote = false } = options
    this.tally = new Tally(quote)
    this.budgets = maxTokens === undefined ? [] : [...new Set([maxTokens, ...USUAL_BUDGETS])].sort((a, b) => a - b)
    const bill = new Bill({ ...PRICES, ...prices }, this.budgets.length)
    this.shared = { bill, count: counterFor(tokenizer), seen: new Map() }
  }

  /** It throws, and counts nothing, unless the text is of a known shape. */
  addFile(name: string, text: () => Iterable<string>): FileSum {
    checkShape(text)
    const file: FileSum = { name, conversations: 0, ...emptySum(), brokenLines: 0, brokenAt: [] }
    const pieces = piecesOf(text, (line, isLast) => {
      if (++file.brokenLines <= MOST_NAMED_LINES && line !== undefined) file.brokenAt.push(line)
      if (isLast) file.isCutShort = true
    })
    const replay = new Replay(this.options, this.budgets)
    let follower: Follower | undefined
    const close = (): void => {
      follower?.close()
      if (follower && !follower.isRepeat) file.conversations++
    }
    for (const { turns, isSequel, line } of pieces) {
      if (follower === undefined || !isSequel) {
        close()
        follower = new Follower(
          this.shared,
          replay,
          this.budgets.length > 0 ? new NextStepJudge(this.tally.cut) : undefined,
        )
      }
      for (const turn of turns) {
        file.shape ??= turn.shape.name
        for (const result of follower.follow(turn)) {
          this.tally.add(result, { file: name, line })
          addTo(file, result)
        }
      }
    }
    close()
    this.conversations += file.conversations
    return file
  }

  figures(): ConversationFigures {
    const { total, kinds, ways, dearest, largest, cut } = this.tally
    const { maxTokens } = this.options
    const tools = this.tally.byTool(this.shared.count)
    const { today, parts, resultsAfter, resultsUnder, requests, estimatedRequests, prices } = this.shared.bill
    const billWith = (results: number): number => Math.max(0, Math.round(today - parts.results + results))
    const [after, history] = [
      billWith(resultsAfter),
      Math.max(0, today - parts.firstPrompt - parts.results - parts.output),
    ]
    const rounded = Object.entries({ ...parts, history }).map(([part, cost]) => [part, Math.round(cost)])
    const budgets = this.budgets.map((budget, at) => ({ maxTokens: budget, bill: billWith(resultsUnder[at]) }))
    const [lowest] = budgets.toSorted((a, b) => a.bill - b.bill)
    return {
      bill: {
        today: Math.round(today),
        after,
        parts: Object.fromEntries(rounded),
        requests,
        estimatedRequests,
        prices,
      },
      total: { conversations: this.conversations, ...total },
      ...advise(total, { today, after }, kinds.file, tools, this.options),
      ...{ kinds, ways, tools, dearest, largest },
      ...(maxTokens !== undefined && {
        cut: { maxTokens, ...cut, budgets, best: lowest.bill < after ? lowest.maxTokens : null },
      }),
    }
  }
}

/** The entries that stand by themselves are together one conversation. Any other may hold whole ones. */
function* piecesOf(text: () => Iterable<string>, onBroken: OnBroken): Iterable<Conversation & { line?: number }> {
  let hasOwn = false
  for (const { value, line } of readEntries(text, onBroken)) {
    const turns = readEntry(value)
    if (turns) yield { turns, line, isSequel: hasOwn }
    else if (!hasOwn) for (const conversation of conversationsIn(value)) yield { ...conversation, line }
    hasOwn ||= turns !== undefined
  }
}

const LIKE_A_RESULT = /(?<!\\)"(?:tool|function)[_-]?(?:call_)?(?:result|invocation|response|output)"/i

/** A log whose messages we know, but not its calls, would seem to have nothing to save. */
function checkShape(text: () => Iterable<string>): void {
  const calls = new Set<string>()
  let [isKnown, hasResults] = [false, false]
  for (const { turns } of piecesOf(text, () => {}))
    for (const { turn } of turns) {
      isKnown = true
      for (const step of turn.steps) {
        if ('args' in step) calls.add(step.id)
        else if (calls.has(step.id) && step.id !== 'undefined') return
        else hasResults = true
      }
    }
  hasResults ||= calls.size === 0 && LIKE_A_RESULT.test(headOf(text(), 2 ** 20))
  if (isKnown && !hasResults) return
  throw new ToonsmithError({
    code: 'UNKNOWN_FORMAT',
    problem: isKnown
      ? 'It has results of tools, but none with a call of a known shape'
      : 'It holds no conversation of a known shape',
    expected: `JSON or JSONL that holds ${SHAPES.map((shape) => shape.name).join('; ')}`,
    hint: 'For plain tool output, leave out --conversations.',
  })
}
