import type { ValueObject } from '../value/value.js'
import { fieldsOf } from '../value/value.js'
import type { Account } from './account-for.js'
import { accountFor } from './account-for.js'
import type { BeforeAndAfter, LoggedCall } from './call-log.js'
import { capturesOf, tokensOf } from './call-log.js'
import { settingsFor } from './config.js'
import { textsOf } from './content-blocks.js'
import type { Rewritten } from './result-rewriter.js'
import type { SessionHost, SessionOptions } from './session.js'
import type { ToolCatalog } from './tool-catalog.js'
import { sentToModel } from './tool-facts.js'

/** A call of a tool, from its request until its result. */
export interface OpenCall {
  tool: string
  /** As the model sent them. */
  args: ValueObject
  mended: string[]
  /** Of whatever is cut from its result. */
  owner?: string
}

const LONGEST_ERROR = 2000

/** Makes the log's entries: one for each call, however often its result is fetched. */
export class CallRecorder {
  private readonly logged = new WeakSet<OpenCall>()
  private readonly described = new Set<string>()
  /** Of the last list, until a call carries it into the log. */
  private definitions: BeforeAndAfter | undefined

  constructor(
    private readonly options: SessionOptions,
    private readonly host: SessionHost,
    private readonly catalog: ToolCatalog,
  ) {}

  notePage(page: ValueObject, shown: ValueObject, isFirst: boolean): void {
    if (this.host.log === undefined) return
    const cost = ({ tools }: ValueObject): number =>
      [tools ?? []].flat().reduce((sum: number, tool) => sum + this.host.count(sentToModel(fieldsOf(tool))), 0)
    const { before, after } = (!isFirst && this.definitions) || { before: 0, after: 0 }
    this.definitions = { before: before + cost(page), after: after + cost(shown) }
  }

  noteResult(call: OpenCall, result: ValueObject, rewritten: Rewritten): void {
    if (this.logged.has(call)) return
    this.host.capture?.(call.tool, capturesOf(result, rewritten.shown))
    const { fold = false, pack } = settingsFor(this.options.config, call.tool)
    this.note(call, result.isError ? 'error' : 'ok', () => ({
      error: result.isError ? textsOf(result).join('\n') : undefined,
      tokens: tokensOf(result, rewritten.shown, this.host.count),
      ...accountFor(result, rewritten, pack?.fold ?? fold, this.host.count),
    }))
  }

  /** For what the proxy answered itself. All of that is a cost, except a refusal, which stands for the server's. */
  noteOwnAnswer(call: OpenCall, answer: ValueObject, isRefusal: boolean): void {
    this.note(call, answer.isError ? 'error' : 'ok', () => ({
      error: answer.isError ? textsOf(answer).join('\n') : undefined,
      tokens: tokensOf(isRefusal ? answer : {}, answer, this.host.count),
    }))
  }

  noteNoResult(call: OpenCall, outcome: LoggedCall['outcome'], error?: string): void {
    this.note(call, outcome, () => ({ error, tokens: tokensOf({}, {}, this.host.count) }))
  }

  private note(
    call: OpenCall,
    outcome: LoggedCall['outcome'],
    measure: () => Account & Pick<LoggedCall, 'error' | 'tokens'>,
  ): void {
    if (this.logged.has(call)) return
    this.logged.add(call)
    if (this.host.log === undefined) return
    const { tool, args, mended } = call
    const { error, tokens, ...account } = measure()
    const { schema, risk } = this.catalog.definitionOf(tool)
    const isNew = schema !== undefined && !this.described.has(tool)
    if (isNew) this.described.add(tool)
    this.host.log({
      time: new Date().toISOString(),
      tool,
      arguments: args,
      outcome,
      error: error?.slice(0, LONGEST_ERROR),
      mended: mended.length > 0 ? mended : undefined,
      tokens,
      observed: this.options.observe,
      ...(isNew && {
        schema,
        destructive: risk === 'destructive' || undefined,
        unannotated: risk === 'unstated' || undefined,
      }),
      ...account,
      definitions: this.definitions,
    })
    this.definitions = undefined
  }
}
