import type { ResultKind } from '../../calls/log-entry.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { counterFor, type Tokenizer } from '../../tokens/count-tokens.js'
import type { Value } from '../../value/value.js'
import { type Advice, advise } from './advice.js'
import type { Way } from './carriers.js'
import { NextStepJudge } from './next-steps.js'
import { readEntries } from './read-entries.js'
import { Replay } from './replay.js'
import { conversationsIn, readEntry, SHAPES } from './shapes.js'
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

export interface ConversationFigures extends Advice {
  total: Tally['total'] & { conversations: number }
  kinds: Record<ResultKind, Sum>
  ways: Record<Way, Sum>
  tools: ToolSum[]
  dearest: DearResult[]
  /** Under a budget: how many results it cuts, and what all results cost when those show only a first page. */
  cut?: Tally['cut'] & { maxTokens: number }
}

export interface ConversationOptions {
  tokenizer?: Tokenizer
  maxTokens?: number
  /** Whether the figures may quote the start of the dearest results. */
  quote?: boolean
}

const MOST_NAMED_LINES = 5

interface Followed {
  replay: Replay
  judge?: NextStepJudge
}

/** Says what toonsmith would have saved on recorded conversations. It is given one file after another. */
export class ConversationSurvey {
  private readonly tally: Tally
  private conversations = 0

  constructor(private readonly options: ConversationOptions) {
    this.tally = new Tally(options.quote ?? false)
  }

  /** It throws if nothing in the text is of a known shape. */
  addFile(name: string, text: () => Iterable<string>): FileSum {
    const file: FileSum = { name, conversations: 0, ...emptySum(), brokenLines: 0, brokenAt: [] }
    const entries = readEntries(text, (line, isLast) => {
      if (++file.brokenLines <= MOST_NAMED_LINES && line !== undefined) file.brokenAt.push(line)
      if (isLast) file.isCutShort = true
    })
    const open = (): Followed => {
      file.conversations++
      this.conversations++
      const { maxTokens, tokenizer } = this.options
      return {
        replay: new Replay(tokenizer, maxTokens),
        judge: maxTokens === undefined ? undefined : new NextStepJudge(this.tally.cut),
      }
    }
    /** The entries that stand by themselves are together one conversation. */
    let own: Followed | undefined
    for (const { value, line } of entries) {
      if (readEntry(value)) {
        own ??= open()
        this.follow(own, [value], file, line)
      } else if (own === undefined) {
        for (const conversation of conversationsIn(value)) {
          const followed = open()
          this.follow(followed, conversation, file, line)
          followed.judge?.close()
        }
      }
    }
    own?.judge?.close()
    if (file.shape !== undefined) return file
    throw new ToonsmithError({
      code: 'UNKNOWN_FORMAT',
      problem: 'It holds no conversation of a known shape',
      expected: `JSON or JSONL that holds ${SHAPES.map((shape) => shape.name).join('; ')}`,
      hint: 'For plain tool output, leave out --conversations.',
    })
  }

  figures(): ConversationFigures {
    const { total, kinds, ways, dearest, cut } = this.tally
    const { maxTokens } = this.options
    const tools = this.tally.byTool(counterFor(this.options.tokenizer))
    return {
      total: { conversations: this.conversations, ...total },
      ...advise(total, kinds.file, tools),
      kinds,
      ways,
      tools,
      dearest,
      ...(maxTokens !== undefined && { cut: { maxTokens, ...cut } }),
    }
  }

  private follow({ replay, judge }: Followed, values: Value[], file: FileSum, line: number | undefined): void {
    for (const { shape, turn } of values.flatMap((value) => readEntry(value) ?? [])) {
      file.shape ??= shape.name
      for (const step of replay.follow(turn, shape)) {
        judge?.meet(step)
        if ('args' in step) continue
        this.tally.add(step, { file: file.name, line })
        addTo(file, step)
      }
    }
  }
}
