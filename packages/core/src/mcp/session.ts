import { applyRules, type Mended, type Refusal, reconsider, vetUnasked } from '../calls/arguments.js'
import { textsOf } from '../calls/content-blocks.js'
import { takeFilter } from '../calls/filter-in-call.js'
import { after } from '../calls/keep/keeper.js'
import { NOBODY, type Owner } from '../calls/keep/owner.js'
import { type Keeping, RestStore } from '../calls/keep/rest-store.js'
import { REST_TOOL } from '../calls/keep/rest-tool.js'
import type { Capture, LoggedCall } from '../calls/log-entry.js'
import { remember } from '../calls/remember.js'
import type { Reply } from '../calls/reply.js'
import { errorResult } from '../calls/tool-error.js'
import { type Config, hasBudget, someTool } from '../settings/config.js'
import type { Tokenizer } from '../tokens/count-tokens.js'
import { fieldsOf, isObject, type Value, type ValueObject } from '../value/value.js'
import { CallRecorder } from './call-recorder.js'
import { CallResults, type OpenCall } from './call-results.js'
import { clientNamedIn, clientOfUserAgent } from './clients.js'
import { DESCRIBE_TOOL, describeTools } from './describe-tool.js'
import { ToolCatalog } from './tool-catalog.js'

export interface SessionSetup {
  config: Config
  tokenizer?: Tokenizer
  keeping?: Keeping
  observe?: boolean
  /** Whether to ask the server for its tools before a call of one that is not known. A stateless server hears each request alone. */
  listsFirst?: boolean
  /** Whether the server is known to check a call before it runs anything, so that it can be asked first. */
  validates?: boolean
  /** The calls behind tasks, if those may outlive this session. */
  tasks?: Map<string, OpenCall>
  warn(message: string): void
  log?(call: LoggedCall): void
  capture?(tool: string, captures: Capture[]): void
}

/** What a transport knows of a request. */
export interface Caller {
  owner?: Owner
  userAgent?: string
}

/** What takes a message's place: messages for either side, now or later. With none of them, it is dropped. */
export interface Routed {
  toServer?: ValueObject
  toClient?: ValueObject
  /** Gives nothing for a call that was cancelled meanwhile. */
  later?: Promise<ValueObject | undefined>
}

/** A request that the server has yet to answer. */
interface Pending {
  onAnswer?(response: ValueObject): Routed | undefined
  call?: OpenCall
}

const REVISION = 'io.modelcontextprotocol/protocolVersion'
/** How both SDKs' McpServer words the refusal of a call that it has not run. */
const NOT_RUN = /^(?:MCP error -32602: )?(?:Input validation error: )?Invalid arguments for tool /
/** The id 1 and the id "1" are different requests. */
const idKey = (id: Value | undefined): string => `${typeof id} ${id}`

/** Follows an MCP conversation message by message. Its methods return `undefined` for what goes on unchanged. */
export class Session {
  /** The server's own requests have ids of their own and are not here. */
  private readonly pending = new Map<string, Pending>()
  /** A server may answer these all the same. */
  private readonly cancelled = new Map<string, Pending>()
  /** For each call that the client still waits for. */
  private readonly stoppers = new Map<string, AbortController>()
  private readonly warned = new Set<string>()
  private readonly catalog: ToolCatalog
  private readonly recorder: CallRecorder
  private readonly results: CallResults
  private readonly store: RestStore
  private ownRequests = 0

  constructor(private readonly setup: SessionSetup) {
    const warnOnce = (message: string): void => {
      if (!this.warned.has(message)) setup.warn(message)
      this.warned.add(message)
    }
    this.store = new RestStore(setup.keeping, setup.config)
    this.catalog = new ToolCatalog(setup.config, this.store.hasJq, warnOnce)
    this.recorder = new CallRecorder(setup, this.catalog)
    this.results = new CallResults(this.store, this.catalog, this.recorder, warnOnce, setup)
  }

  get isWaiting(): boolean {
    return this.pending.size > 0
  }

  /** Logs the calls that the server never answered. */
  end(): void {
    for (const { call } of this.pending.values()) if (call) this.recorder.noteNoResult(call, 'no-answer')
    this.results.end()
    for (const stopper of this.stoppers.values()) stopper.abort()
  }

  fromClient(message: ValueObject, { owner = NOBODY, userAgent }: Caller = {}): Routed | undefined {
    const { id, method } = message
    const params = fieldsOf(message.params)
    this.catalog.client = clientNamedIn(params) ?? this.catalog.client ?? clientOfUserAgent(userAgent)
    if (method === 'notifications/cancelled') this.cancel(idKey(params.requestId))
    if (method === 'tools/call' && typeof params.name === 'string') {
      const tool = params.name
      const stopper = new AbortController()
      remember(this.stoppers, idKey(id), stopper)
      // A call may be cancelled while we wait for the list.
      const route = (): Routed | undefined =>
        stopper.signal.aborted ? {} : this.routeCall(message, tool, owner, stopper.signal)
      const mayHaveFilter =
        'jq' in fieldsOf(params.arguments) && !this.setup.observe && someTool(this.setup.config, hasBudget)
      const mustList = (this.setup.listsFirst || mayHaveFilter) && tool !== REST_TOOL.name && !this.catalog.knows(tool)
      if (mustList) this.catalog.isComplete = false
      return mustList ? this.onceListed(params, () => route() ?? { toServer: message }) : route()
    }
    if (id === undefined || typeof method !== 'string') return undefined
    const onAnswer =
      method === 'tools/list'
        ? (response: ValueObject) => this.showTools(response, typeof params.cursor !== 'string')
        : (response: ValueObject) => this.replace(response, this.results.ofTask(method, params.taskId, response, owner))
    remember(this.pending, idKey(id), { onAnswer })
    return undefined
  }

  fromServer(message: ValueObject): Routed | undefined {
    const { id, method, params } = message
    if (method === 'notifications/tools/list_changed') this.catalog.forget()
    if (typeof method === 'string' && method.startsWith('notifications/tasks') && isObject(params)) {
      const state = this.results.ofTaskState(params)
      return this.replace(
        message,
        after(state, (shown) => (shown === params ? message : { ...message, params: shown })),
      )
    }
    if (method !== undefined) return undefined
    const request = this.pending.get(idKey(id)) ?? this.cancelled.get(idKey(id))
    this.pending.delete(idKey(id))
    this.cancelled.delete(idKey(id))
    return request?.onAnswer?.(message)
  }

  private replace(message: ValueObject, shown: ValueObject | Promise<ValueObject>): Routed | undefined {
    const routed = this.toClient(message.id, shown)
    return shown === message || this.setup.observe ? undefined : routed
  }

  private toClient(id: Value | undefined, shown: ValueObject | Promise<ValueObject>): Routed {
    const { signal } = this.stoppers.get(idKey(id)) ?? {}
    const done = (): unknown => this.stoppers.delete(idKey(id))
    if (shown instanceof Promise)
      return { later: shown.then((each) => (signal?.aborted ? undefined : each)).finally(done) }
    done()
    return { toClient: shown }
  }

  private cancel(key: string): void {
    this.stoppers.get(key)?.abort()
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

  private routeCall(message: ValueObject, tool: string, owner: Owner, signal: AbortSignal): Routed | undefined {
    const params = fieldsOf(message.params)
    const { config, observe, tokenizer, validates } = this.setup
    const settings = { ...this.catalog.settingsFor(tool), tokenizer }
    // A call without an id expects no answer, but a server may run it.
    if (message.id === undefined) return !observe && settings.hidden ? {} : undefined
    const given = fieldsOf(params.arguments)
    const { args, filter } =
      !observe && 'jq' in given && this.catalog.takesFilter(tool)
        ? takeFilter(given)
        : { args: given, filter: undefined }
    const [isForApp, mayRepeat] = [this.catalog.isReadByApp(tool), this.catalog.mayRepeat(tool)]
    const call: OpenCall = {
      tool,
      args,
      filter,
      settings,
      owner,
      signal,
      isForApp,
      mayRepeat,
      sent: { args, changes: [] },
    }
    if (observe) return this.send(message, call, call.sent)

    if (tool === REST_TOOL.name && someTool(config, hasBudget))
      return this.answer(
        message,
        after(this.store.answer(call, owner), (reply) => this.recorded(call, reply)),
      )
    if (tool === DESCRIBE_TOOL.name && someTool(config, ({ brief }) => brief))
      return this.onceListed(params, () => {
        const result = describeTools(args, this.catalog.visible()) as ValueObject
        return this.answer(message, this.recorded(call, { result, selected: { result }, isCut: false, cuts: [] }))
      })
    if (settings.hidden) {
      const failure = { message: `Unknown tool ${JSON.stringify(tool)}`, expected: 'one of the listed tools' }
      return this.send(message, call, { failure, isSlip: false })
    }
    const callee = this.catalog.calleeOf(tool)
    return this.send(message, call, validates ? applyRules(args, callee) : vetUnasked(args, callee), validates)
  }

  /**
   * Passes a call on with these arguments, or refuses it.
   *
   * @param mayRetry Whether to mend it and send it again, if the server refuses to run it.
   */
  private send(message: ValueObject, call: OpenCall, vetted: Mended | Refusal, mayRetry = false): Routed | undefined {
    if ('failure' in vetted)
      return this.answer(message, this.results.reply(call, errorResult(vetted.failure) as ValueObject))
    call.sent = vetted
    const onAnswer = (response: ValueObject): Routed | undefined => {
      const { result, error } = response
      const wasNotRun = mayRetry && NOT_RUN.test(`${fieldsOf(error).message ?? textsOf(fieldsOf(result))[0]}`)
      const second = wasNotRun ? reconsider(vetted, this.catalog.calleeOf(call.tool)) : undefined
      if (second && 'args' in second) return this.send(message, call, second)
      return this.replace(response, this.results.ofCall(call, response))
    }
    remember(this.pending, idKey(message.id), { call, onAnswer })
    const params = { ...fieldsOf(message.params), arguments: vetted.args }
    const hadFilter = 'jq' in fieldsOf(fieldsOf(message.params).arguments) && !('jq' in call.args)
    return vetted.changes.length > 0 || hadFilter ? { toServer: { ...message, params } } : undefined
  }

  /** Answers a request in the server's place. */
  private answer({ id, params }: ValueObject, result: ValueObject | Promise<ValueObject>): Routed {
    // From revision 2026-07-28 on, a request names its revision and a result names its type.
    const type = REVISION in fieldsOf(fieldsOf(params)._meta) && { resultType: 'complete' }
    const response = after(result, (each) => ({ jsonrpc: '2.0', id, result: { ...each, ...type } }))
    return this.toClient(id, response)
  }

  /** All that one of our own tools says is a cost. */
  private recorded(call: OpenCall, reply: Reply): ValueObject {
    this.recorder.noteReply(call, {}, reply)
    return reply.result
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
