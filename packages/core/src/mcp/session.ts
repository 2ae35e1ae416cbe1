import type { Counter } from '../tokens/counter.js'
import type { JqRunner } from '../tools/ask/filter.js'
import { REST_TOOL } from '../tools/store/rest-tool.js'
import { toolError } from '../tools/tool-error.js'
import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf, isObject } from '../value/value.js'
import type { LoggedCall } from './call-log.js'
import { tokensOf } from './call-log.js'
import { hasBudget } from './config.js'
import { ResultRewriter, type RewriteOptions } from './result-rewriter.js'
import { textsOf } from './structured-content.js'
import { ToolCatalog } from './tool-catalog.js'

interface Call {
  tool: string
  args: ValueObject
  mended: string[]
}

export interface SessionOptions extends RewriteOptions {
  observe?: boolean
}

/** What a session needs of the world. */
export interface Host {
  count: Counter
  warn(message: string): void
  runJq?: JqRunner
  log?(call: LoggedCall): void
  capture?(tool: string, result: ValueObject): void
}

/** Where a message from the client leads: on to the server in another form, or back as an answer, now or later. */
export type Routed = { toServer: ValueObject } | { toClient: ValueObject } | { later: Promise<ValueObject> }

const MOST_REMEMBERED = 100_000
/** The id 1 and the id "1" are different requests. */
const idKey = (id: Value | undefined): string => `${typeof id} ${id}`

/** Follows an MCP conversation message by message. Its methods return `undefined` for what goes on unchanged. */
export class Session {
  /** The client's open requests. The server's own requests have ids of their own and are not here. */
  private readonly pending = new Map<string, Call | 'tools/list' | 'other'>()
  private readonly tasks = new Map<string, Call>()
  private readonly described = new Set<string>()
  private readonly catalog: ToolCatalog
  private readonly rewriter: ResultRewriter
  private warnedOfStructure = false

  constructor(
    private readonly options: SessionOptions,
    private readonly host: Host,
  ) {
    this.catalog = new ToolCatalog(options.config, options.textOnly ?? false)
    this.rewriter = new ResultRewriter(options, host.count, host.runJq)
  }

  get isWaiting(): boolean {
    return this.pending.size > 0
  }

  /** Logs the calls that the server never answered. */
  end(): void {
    for (const call of this.pending.values()) if (typeof call === 'object') this.record(call, 'no-answer', {}, {})
  }

  fromClient(message: ValueObject): Routed | undefined {
    const { id, method } = message
    const params = fieldsOf(message.params)
    if (method === 'notifications/cancelled') this.pending.delete(idKey(params.requestId))
    if (id === undefined || method === undefined) return undefined
    const task = method === 'tasks/result' ? this.tasks.get(String(params.taskId)) : undefined
    remember(this.pending, idKey(id), task ?? (method === 'tools/list' ? method : 'other'))
    if (method !== 'tools/call' || typeof params.name !== 'string') return undefined

    const call: Call = { tool: params.name, args: fieldsOf(params.arguments), mended: [] }
    const answer = (result: ValueObject): ValueObject => {
      this.pending.delete(idKey(id))
      this.record(call, result.isError ? 'error' : 'ok', call.tool === REST_TOOL.name ? {} : result, result)
      // From revision 2026-07-28 on, a request names its revision and a result names its type.
      const typed =
        'io.modelcontextprotocol/protocolVersion' in fieldsOf(params._meta)
          ? { ...result, resultType: 'complete' }
          : result
      return { jsonrpc: '2.0', id, result: typed }
    }
    remember(this.pending, idKey(id), call)
    if (this.options.observe) return undefined
    if (call.tool === REST_TOOL.name && hasBudget(this.options.config)) {
      const result = this.rewriter.store.answer(call.args) as ValueObject | Promise<ValueObject>
      return result instanceof Promise ? { later: result.then(answer) } : { toClient: answer(result) }
    }
    const vetted = this.catalog.vet(call.tool, call.args)
    if ('refusal' in vetted) return { toClient: answer(toolError(vetted.refusal) as ValueObject) }
    call.mended = vetted.mended
    return call.mended.length > 0
      ? { toServer: { ...message, params: { ...params, arguments: vetted.args } } }
      : undefined
  }

  fromServer(message: ValueObject): ValueObject | undefined {
    const request = message.method === undefined ? this.pending.get(idKey(message.id)) : undefined
    if (request === undefined) return undefined
    this.pending.delete(idKey(message.id))
    if (request === 'other') return undefined
    const { result } = message
    if (!isObject(result)) {
      if (request !== 'tools/list')
        this.record(request, 'protocol-error', {}, {}, String(fieldsOf(message.error).message))
      return undefined
    }
    const shown = request === 'tools/list' ? this.catalog.rewritePage(result) : this.rewriteResult(request, result)
    return shown === result || this.options.observe ? undefined : { ...message, result: shown }
  }

  private rewriteResult(call: Call, result: ValueObject): ValueObject {
    if (isObject(result.task)) remember(this.tasks, String(result.task.taskId), call)
    // A task's handle, or a request for more input, is not the tool's result yet.
    if (isObject(result.task) || (result.resultType ?? 'complete') !== 'complete') return result
    let shown = result
    try {
      shown = this.rewriter.rewrite(result, call.tool, call.args)
    } finally {
      this.host.capture?.(call.tool, result)
      this.record(call, result.isError ? 'error' : 'ok', result, shown)
    }
    if (shown !== result && shown.structuredContent !== undefined) this.warnOfStructure()
    if (call.mended.length === 0 || !Array.isArray(shown.content)) return shown
    return {
      ...shown,
      content: [...shown.content, { type: 'text', text: `Arguments mended: ${call.mended.join('; ')}` }],
    }
  }

  private warnOfStructure(): void {
    if (this.warnedOfStructure) return
    this.warnedOfStructure = true
    this.host.warn(
      'Results also carry structuredContent, which was kept. A client that shows the model only that (users report it of Claude Code and Codex) saves nothing; use --text-only there.',
    )
  }

  private record(
    { tool, args, mended }: Call,
    outcome: LoggedCall['outcome'],
    before: ValueObject,
    after: ValueObject,
    error?: string,
  ): void {
    if (this.host.log === undefined) return
    const definition = this.described.has(tool) ? {} : this.catalog.definitionOf(tool)
    if (definition.schema !== undefined) this.described.add(tool)
    this.host.log({
      time: new Date().toISOString(),
      tool,
      arguments: args,
      outcome,
      error: (outcome === 'error' ? textsOf(before).join('\n') : error)?.slice(0, 2000),
      mended: mended.length > 0 ? mended : undefined,
      tokens: tokensOf(before, after, this.host.count),
      observed: this.options.observe,
      ...definition,
    })
  }
}

function remember<T>(map: Map<string, T>, key: string, value: T): void {
  map.set(key, value)
  if (map.size > MOST_REMEMBERED) map.delete(map.keys().next().value as string)
}
