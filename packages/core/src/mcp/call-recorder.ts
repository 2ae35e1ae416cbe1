import type { Call } from '../calls/call.js'
import { type BeforeAndAfter, capturesOf, entryFor, entryOfReply, type LoggedCall } from '../calls/log-entry.js'
import type { Reply } from '../calls/reply.js'
import { sentToModel } from '../calls/tool-facts.js'
import { counterFor } from '../tokens/count-tokens.js'
import { fieldsOf, type ValueObject } from '../value/value.js'
import type { SessionSetup } from './session.js'
import type { ToolCatalog } from './tool-catalog.js'

/** The result of a task may be fetched in several sessions. */
const logged = new WeakSet<Call>()

/** Writes the log: one entry for each call, however often its result is fetched. */
export class CallRecorder {
  private readonly described = new Set<string>()
  /** Of the last list, until a call carries it into the log. */
  private definitions: BeforeAndAfter | undefined

  constructor(
    private readonly setup: SessionSetup,
    private readonly catalog: ToolCatalog,
  ) {}

  notePage(page: ValueObject, shown: ValueObject, isFirst: boolean): void {
    if (this.setup.log === undefined) return
    const count = counterFor(this.setup.tokenizer)
    const cost = ({ tools }: ValueObject): number =>
      [tools ?? []].flat().reduce((sum: number, tool) => sum + count(sentToModel(fieldsOf(tool))), 0)
    const { before, after } = (!isFirst && this.definitions) || { before: 0, after: 0 }
    this.definitions = { before: before + cost(page), after: after + cost(shown) }
  }

  /** @param result What the model would have got without us. */
  noteReply(call: Call, result: ValueObject, reply: Reply): void {
    const { selected } = reply
    if (!logged.has(call) && result.content !== undefined && 'result' in selected)
      this.setup.capture?.(call.tool, capturesOf(selected.result, reply.result))
    this.note(call, () => entryOfReply(call, { result }, reply))
  }

  noteNoResult(call: Call, outcome: LoggedCall['outcome'], error?: string): void {
    this.note(call, () => entryFor(call, outcome, error))
  }

  private note(call: Call, makeEntry: () => LoggedCall): void {
    const { log, observe } = this.setup
    if (logged.has(call)) return
    logged.add(call)
    if (log === undefined) return
    const { schema, risk } = this.catalog.calleeOf(call.tool)
    const isNew = schema !== undefined && !this.described.has(call.tool)
    if (isNew) this.described.add(call.tool)
    log({
      ...makeEntry(),
      observed: observe,
      ...(isNew && {
        schema,
        destructive: risk === 'destructive' || undefined,
        unannotated: risk === 'unstated' || undefined,
      }),
      definitions: this.definitions,
    })
    this.definitions = undefined
  }
}
