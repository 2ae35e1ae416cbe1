import { explainRefusal, type Mended } from '../calls/arguments.js'
import type { Call } from '../calls/call.js'
import { textsOf } from '../calls/content-blocks.js'
import { filterOutcome } from '../calls/filter-in-call.js'
import { after } from '../calls/keep/keeper.js'
import type { Owner } from '../calls/keep/owner.js'
import type { RestStore } from '../calls/keep/rest-store.js'
import { isPage } from '../calls/page.js'
import { selectorFor } from '../calls/prepare.js'
import { remember } from '../calls/remember.js'
import { replyAndKeep } from '../calls/reply.js'
import { errorResult, type ToolResult, URL_ELICITATION_REQUIRED } from '../calls/tool-error.js'
import { hasBudget, isGuarded, someTool, strictestOf } from '../settings/config.js'
import { fieldsOf, isObject, type Value, type ValueObject } from '../value/value.js'
import type { CallRecorder } from './call-recorder.js'
import type { SessionSetup } from './session.js'
import type { ToolCatalog } from './tool-catalog.js'

/** A call of a tool, from its request until its result. */
export interface OpenCall extends Call {
  /** Of whatever is cut from its result. */
  owner: Owner
  /** The arguments that the server was last given. */
  sent: Mended
  /** The argument `jq`, which the server never sees. */
  filter?: string
}

type Shown = ValueObject | Promise<ValueObject>

const MOST_TASKS = 10_000
const INVALID_PARAMS = -32602
const KEPT_STRUCTURE =
  'A result also carries structuredContent, which was kept: omit holds for it, but a budget cannot. If the client shows the model only that, set textOnly (--text-only).'
const KEPT_FOR_APP = 'An app reads the results of a tool with _meta.ui, so omit holds for them, but a budget cannot.'

/** Finds a call's result wherever it arrives, at once or through a task. Each method returns its message if that stays. */
export class CallResults {
  private readonly tasks: Map<string, OpenCall>
  /** Those that began in this session, by their ids. */
  private readonly own = new Map<string, OpenCall>()

  constructor(
    private readonly store: RestStore,
    private readonly catalog: ToolCatalog,
    private readonly recorder: CallRecorder,
    private readonly warnOnce: (message: string) => void,
    private readonly setup: SessionSetup,
  ) {
    this.tasks = setup.tasks ?? new Map()
  }

  end(): void {
    if (this.setup.tasks === undefined)
      for (const call of this.own.values()) this.recorder.noteNoResult(call, 'no-answer')
  }

  /** For what holds a call's `result` or its `error`. */
  ofCall(call: OpenCall, holder: ValueObject): Shown {
    const { result } = holder
    if (!isObject(result)) return this.ofError(call, holder)
    const handle = result.resultType === 'task' ? result : result.task
    if (isObject(handle)) {
      remember(this.own, String(handle.taskId), call)
      remember(this.tasks, this.keyOf(handle.taskId, call.owner), call, MOST_TASKS)
    }
    // A task's handle, or a request for more input, is not the tool's result yet.
    if (isObject(handle) || (result.resultType ?? 'complete') !== 'complete') return holder
    const refusal = result.isError === true ? this.explain(call, textsOf(result).join('\n')) : undefined
    return after(this.reply(call, result, refusal && { ...result, content: refusal.content }), (shown) =>
      shown === result ? holder : { ...holder, result: shown },
    )
  }

  /** For the response to any other request, which may be about a task. */
  ofTask(method: string, taskId: Value | undefined, response: ValueObject, owner: Owner): Shown {
    const call = /^tasks\/(?:get|result|cancel)$/.test(method) ? this.callBehind(taskId, owner) : undefined
    const { result } = response
    if (call && method === 'tasks/result') return this.ofCall(call, response)
    if (!call || !isObject(result)) return response
    return after(this.ofTaskState(result, call), (shown) =>
      shown === result ? response : { ...response, result: shown },
    )
  }

  /** From revision 2026-07-28 on, the state of a finished task holds its outcome. */
  ofTaskState(state: ValueObject, call = this.own.get(String(state.taskId))): Shown {
    if (call && state.status === 'cancelled') this.recorder.noteNoResult(call, 'cancelled')
    return call && isObject(state.result ?? state.error) ? this.ofCall(call, state) : state
  }

  /**
   * What the model gets for a tool's result.
   *
   * @param result The same in better words.
   */
  reply(call: OpenCall, given: ValueObject, result = given): Shown {
    const definition = given.isError === true ? this.catalog.explainOnce(call.tool) : undefined
    Object.assign(call, { mended: call.sent.changes, remarks: definition ? [definition] : [] })
    // A handler may return a `page` as it is.
    const whole = isPage(result) ? { value: result } : { result }
    const outcome = call.filter === undefined ? whole : filterOutcome(call, whole, call.filter)
    const keeper = this.store.keeperFor(call.owner, call)
    return after(
      after(outcome, (each) => replyAndKeep(call, each, keeper)),
      (reply) => {
        this.recorder.noteReply(call, given, reply)
        if (hasBudget(call.settings) && (call.isForApp || reply.result.structuredContent !== undefined))
          this.warnOnce(call.isForApp ? KEPT_FOR_APP : KEPT_STRUCTURE)
        const { _meta, resultType } = given
        const envelope = { ...(_meta && { _meta }), ...(resultType && { resultType }) }
        return 'value' in reply.selected ? { ...envelope, ...reply.result } : reply.result
      },
    )
  }

  /** Two servers in one process may give their tasks the same ids. */
  private keyOf(taskId: Value | undefined, [owner]: Owner): string {
    return JSON.stringify([taskId, owner, this.setup.config])
  }

  /** The task may have begun on another machine. Its tool is then unknown, so the strictest settings hold. */
  private callBehind(taskId: Value | undefined, owner: Owner): OpenCall | undefined {
    const known = this.own.get(String(taskId)) ?? this.tasks.get(this.keyOf(taskId, owner))
    const { config, tokenizer } = this.setup
    if (known || !someTool(config, isGuarded)) return known
    const settings = { ...this.catalog.settingsFor(''), ...strictestOf(config), tokenizer }
    return { tool: '', args: {}, settings, owner, sent: { args: {}, changes: [] } }
  }

  /** A server's refusal of the arguments, in three parts. */
  private explain({ tool, sent }: OpenCall, words: string): ToolResult | undefined {
    const failure = explainRefusal(words, sent, this.catalog.calleeOf(tool))
    return failure && errorResult(failure)
  }

  /** A client may show the model the protocol's own errors too. */
  private ofError(call: OpenCall, holder: ValueObject): ValueObject {
    const error = fieldsOf(holder.error)
    const isFailure = error.code !== URL_ELICITATION_REQUIRED
    const kept = isFailure ? fieldsOf(selectorFor(call.settings).without(error)) : error
    const said = `${kept.message ?? ''}`
    this.recorder.noteNoResult(call, 'protocol-error', said)
    const message = (error.code === INVALID_PARAMS && this.explain(call, said)?.content[0].text) || said
    const definition = isFailure ? this.catalog.explainOnce(call.tool) : undefined
    if (definition === undefined && message === error.message && kept.data === error.data) return holder
    return {
      ...holder,
      error: { ...kept, code: error.code, message: [message, definition].filter(Boolean).join('\n') },
    }
  }
}
