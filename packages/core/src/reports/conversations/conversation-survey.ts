import type { ResultKind } from '../../mcp/account-for.js'
import type { Counter } from '../../tokens/counter.js'
import type { Value } from '../../value/value.js'
import { type Advice, advise } from './advice.js'
import type { Way } from './carriers.js'
import { NextStepJudge } from './next-steps.js'
import { Replay } from './replay.js'
import { conversationsIn, readEntry } from './shapes.js'
import { addTo, type DearResult, emptySum, type Sum, Tally, type ToolSum } from './tally.js'

/** One line of a file, or one item of its list: a message, an event, or something that holds whole conversations. */
export interface Entry {
  value: Value
  line?: number
}

export interface FileSum extends Sum {
  name: string
  /** Absent if nothing in it is of a known shape. */
  shape?: string
  conversations: number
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
  maxTokens?: number
  /** Whether the figures may quote the start of the dearest results. */
  quote?: boolean
}

interface Followed {
  replay: Replay
  judge?: NextStepJudge
}

/** Says what toonsmith would have saved on recorded conversations. It is given one file after another. */
export class ConversationSurvey {
  private readonly tally: Tally
  private conversations = 0

  constructor(
    private readonly count: Counter,
    private readonly options: ConversationOptions,
  ) {
    this.tally = new Tally(options.quote ?? false)
  }

  addFile(name: string, entries: Iterable<Entry>): FileSum {
    const file: FileSum = { name, conversations: 0, ...emptySum() }
    const open = (): Followed => {
      file.conversations++
      this.conversations++
      const { maxTokens } = this.options
      return {
        replay: new Replay(this.count, maxTokens),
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
    return file
  }

  figures(): ConversationFigures {
    const { total, kinds, ways, dearest, cut } = this.tally
    const { maxTokens } = this.options
    const tools = this.tally.byTool(this.count)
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
