import type { JqRunner } from '../present/ask/filter.js'
import type { Keeping } from '../present/ask/rest-store.js'
import { REST_TOOL } from '../present/ask/rest-tool.js'
import type { Counter } from '../tokens/counter.js'
import type { ToolResult } from '../tools/tool-error.js'
import { toolError } from '../tools/tool-error.js'
import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf, isObject } from '../value/value.js'
import type { Capture, LoggedCall } from './call-log.js'
import type { OpenCall } from './call-recorder.js'
import { CallRecorder } from './call-recorder.js'
import { CallResults } from './call-results.js'
import { hasBriefTools, hasBudget, settingsFor } from './config.js'
import { withText } from './content-blocks.js'
import { DESCRIBE_TOOL, describeTools } from './describe-tool.js'
import { remember } from './remember.js'
import type { RewriteOptions } from './result-rewriter.js'
import { ResultRewriter } from './result-rewriter.js'
import { ToolCatalog } from './tool-catalog.js'

export interface SessionOptions extends RewriteOptions {
  observe?: boolean
  /** Whether to ask the server for its tools before a call of one that is not known. A stateless server hears each request alone. */
  listsFirst?: boolean
}

/** What a session needs of the world. */
export interface SessionHost {
  count: Counter
  warn(message: string): void
  runJq?: JqRunner
  /** By default, cut results are kept in the session's own memory. */
  keeping?: Keeping
  log?(call: LoggedCall): void
  capture?(tool: string, captures: Capture[]): void
}

/** What takes a message's place: messages for either side, now or later. With none of them, it is dropped. */
export interface Routed {
  toServer?: ValueObject
  toClient?: ValueObject
  later?: Promise<ValueObject>
}

/** A request that the server has yet to answer. */
interface Pending {
  onAnswer?(response: ValueObject): Routed | undefined
  call?: OpenCall
}

const REVISION = 'io.modelcontextprotocol/protocolVersion'
/** The id 1 and the id "1" are different requests. */
const idKey = (id: Value | undefined): string => `${typeof id} ${id}`

/** Follows an MCP conversation message by message. Its methods return `undefined` for what goes on unchanged. */
export class Session {
  /** The server's own requests have ids of their own and are not here. */
  private readonly pending = new Map<string, Pending>()
  /** A server may answer these all the same. */
  private readonly cancelled = new Map<string, Pending>()
  private readonly warned = new Set<string>()
  private readonly catalog: ToolCatalog
  private readonly recorder: CallRecorder
  private readonly results: CallResults
  private ownRequests = 0

  constructor(
    private readonly options: SessionOptions,
    host: SessionHost,
  ) {
    const warnOnce = (message: string): void => {
      if (!this.warned.has(message)) host.warn(message)
      this.warned.add(message)
    }
    this.catalog = new ToolCatalog(options.config, options.textOnly ?? false, host.runJq !== undefined, warnOnce)
    this.recorder = new CallRecorder(options, host, this.catalog)
    this.results = new CallResults(new ResultRewriter(options, host), this.catalog, this.recorder, warnOnce)
  }

  get isWaiting(): boolean {
    return this.pending.size > 0
  }

  /** Logs the calls that the server never answered. */
  end(): void {
    for (const { call } of this.pending.values()) if (call) this.recorder.noteNoResult(call, 'no-answer')
    this.results.end()
  }

  fromClient(message: ValueObject, owner?: string): Routed | undefined {
    const { id, method } = message
    const params = fieldsOf(message.params)
    if (method === 'notifications/cancelled') this.cancel(idKey(params.requestId))
    if (method === 'tools/call' && typeof params.name === 'string') {
      const tool = params.name
      const route = (): Routed | undefined => this.routeCall(message, tool, owner)
      const mustList = this.options.listsFirst && tool !== REST_TOOL.name && !this.catalog.knows(tool)
      if (mustList) this.catalog.isComplete = false
      return mustList ? this.onceListed(params, () => route() ?? { toServer: message }) : route()
    }
    if (id === undefined || typeof method !== 'string') return undefined
    const onAnswer =
      method === 'tools/list'
        ? (response: ValueObject) => this.showTools(response, typeof params.cursor !== 'string')
        : (response: ValueObject) => this.replace(response, this.results.ofTask(method, params.taskId, response))
    remember(this.pending, idKey(id), { onAnswer })
    return undefined
  }

  fromServer(message: ValueObject): Routed | undefined {
    const { id, method, params } = message
    if (method === 'notifications/tools/list_changed') this.catalog.forget()
    if (typeof method === 'string' && method.startsWith('notifications/tasks') && isObject(params)) {
      const shown = this.results.ofTaskState(params)
      return this.replace(message, shown === params ? message : { ...message, params: shown })
    }
    if (method !== undefined) return undefined
    const request = this.pending.get(idKey(id)) ?? this.cancelled.get(idKey(id))
    this.pending.delete(idKey(id))
    this.cancelled.delete(idKey(id))
    return request?.onAnswer?.(message)
  }

  private replace(message: ValueObject, shown: ValueObject): Routed | undefined {
    const settled = this.results.rewriter.presenter.settle(shown)
    if (shown === message || this.options.observe) return undefined
    return settled instanceof Promise ? { later: settled } : { toClient: settled }
  }

  private cancel(key: string): void {
    const request = this.pending.get(key)
    if (request === undefined) return
    this.pending.delete(key)
    remember(this.cancelled, key, request)
    if (request.call) this.recorder.noteNoResult(request.call, 'cancelled')
  }

  private showTools(response: ValueObject, isFirst: boolean): Routed | undefined {
    const { result } = response
    if (!isObject(result)) return undefined
    this.catalog.learn(result)
    const shown = this.catalog.showPage(result)
    this.recorder.notePage(result, shown, isFirst)
    return this.replace(response, shown === result ? response : { ...response, result: shown })
  }

  private routeCall(message: ValueObject, tool: string, owner: string | undefined): Routed | undefined {
    const { id } = message
    const params = fieldsOf(message.params)
    const call: OpenCall = { tool, args: fieldsOf(params.arguments), mended: [], owner }
    const { config, observe } = this.options
    // A call without an id expects no answer, but a server may run it.
    if (id === undefined) return !observe && settingsFor(config, tool).hidden ? {} : undefined
    remember(this.pending, idKey(id), {
      call,
      onAnswer: (response) => this.replace(response, this.results.ofCall(call, response)),
    })
    if (observe) return undefined

    const answer = (result: ToolResult, isRefusal = false): ValueObject => {
      this.pending.delete(idKey(id))
      this.recorder.noteOwnAnswer(call, result as ValueObject, isRefusal)
      // From revision 2026-07-28 on, a request names its revision and a result names its type.
      const type = REVISION in fieldsOf(params._meta) && { resultType: 'complete' }
      return { jsonrpc: '2.0', id, result: { ...(result as ValueObject), ...type } }
    }
    if (tool === REST_TOOL.name && hasBudget(config)) {
      const result = this.results.rewriter.answer(call)
      return result instanceof Promise ? { later: result.then(answer) } : { toClient: answer(result) }
    }
    if (tool === DESCRIBE_TOOL.name && hasBriefTools(config))
      return this.onceListed(params, () => ({ toClient: answer(describeTools(call.args, this.catalog.visible())) }))
    const vetted = this.catalog.vet(tool, call.args)
    if ('refusal' in vetted) {
      const refusal = withText(toolError(vetted.refusal) as ValueObject, this.catalog.explainOnce(tool))
      return { toClient: answer(refusal as ToolResult, true) }
    }
    call.mended = vetted.mended
    return call.mended.length > 0
      ? { toServer: { ...message, params: { ...params, arguments: vetted.args } } }
      : undefined
  }

  /** A client may have the list from its cache, so we ask the server for whatever we have not seen ourselves. */
  private onceListed({ _meta }: ValueObject, next: () => Routed, cursors: string[] = []): Routed {
    if (this.catalog.isComplete) return next()
    const id = `toonsmith-${++this.ownRequests}`
    const onAnswer = ({ result }: ValueObject): Routed => {
      if (isObject(result)) this.catalog.learn(result)
      const { nextCursor } = fieldsOf(result)
      const goesOn = typeof nextCursor === 'string' && !cursors.includes(nextCursor)
      return goesOn ? this.onceListed({ _meta }, next, [...cursors, nextCursor]) : next()
    }
    remember(this.pending, idKey(id), { onAnswer })
    const { progressToken: _, ...envelope } = fieldsOf(_meta)
    const params = { _meta: envelope, ...(cursors.length > 0 && { cursor: cursors[cursors.length - 1] }) }
    return { toServer: { jsonrpc: '2.0', id, method: 'tools/list', params } }
  }
}
