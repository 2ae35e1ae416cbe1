import { type AuthInfo, type Owner, ownerNamed, ownerOfAuth } from '../calls/keep/owner.js'
import { remember } from '../calls/remember.js'
import { toolError } from '../calls/tool-error.js'
import { attempt } from '../errors/attempt.js'
import { badOption } from '../errors/bad-option.js'
import { typeError } from '../errors/toonsmith-error.js'
import { warnOnce } from '../errors/warn-once.js'
import type { OpenCall } from '../mcp/call-results.js'
import { type Routed, Session } from '../mcp/session.js'
import { normalize } from '../value/normalize.js'
import type { ValueObject } from '../value/value.js'
import { type KitOptions, readKitOptions } from './kit-options.js'

/** What a transport tells of the request that a message came with. */
export interface RequestContext {
  authInfo?: AuthInfo
  sessionId?: string
  /** In SDK 1. */
  requestInfo?: { headers: Record<string, string | string[] | undefined> }
  /** In SDK 2. */
  request?: { headers: { get(name: string): string | null } }
}

export interface ServerOptions extends KitOptions<RequestContext> {
  /** Changes nothing, and logs what would have been saved. */
  observe?: boolean
}

/** What both MCP SDKs ask of a transport, as far as we touch it. */
interface Transport {
  send(message: ValueObject, options?: unknown): Promise<void>
  onmessage?: Receiver
  sessionId?: string
}

type Receiver = (message: ValueObject, context?: RequestContext) => void

interface Connectable {
  connect(transport: never): Promise<void>
}

interface LowLevelServer {
  setRequestHandler?: unknown
  connect(transport: Transport): Promise<void>
  transport?: unknown
}

const wrapped = new WeakSet<object>()
/** A stateless server is made anew for each request, so the calls behind tasks are remembered apart from any. */
const tasks = new Map<string, OpenCall>()

/**
 * Gives an MCP server all that the proxy gives, in its own process and over any transport. It takes an `McpServer` or a
 * low-level `Server`, of SDK 1 or 2, or a server of the Claude Agent SDK, before that connects.
 * Tools that are registered later are covered too.
 *
 * @example
 * wrapServer(server, { maxTokens: 4000 })
 */
export function wrapServer<Server extends Connectable | { instance: Connectable }>(
  server: Server,
  options: ServerOptions = {},
): Server {
  const outer = Object(Object(server).instance ?? server)
  const inner: LowLevelServer = outer.server ?? outer
  const example = 'wrapServer(server); await server.connect(transport)'
  if (typeof inner.connect !== 'function' || typeof inner.setRequestHandler !== 'function')
    throw typeError({
      code: 'BAD_OPTION',
      problem: 'wrapServer cannot wrap this server',
      expected: "an McpServer or a Server of the MCP SDK, or what the Claude Agent SDK's createSdkMcpServer returns",
      hint: 'Put any other server, such as one of FastMCP, behind the proxy: toonsmith proxy --max-tokens 4000 -- COMMAND',
    })
  if (inner.transport !== undefined || wrapped.has(inner))
    throw badOption(
      'server',
      wrapped.has(inner) ? 'wrapped already' : 'connected already',
      'one that is neither wrapped nor connected yet',
      example,
    )
  const { config, log } = readKitOptions(options, 'wrapServer')
  const { owner, observe, tokenizer, store, ttl, storeTimeout } = options
  const ownerOf = (context: RequestContext): Owner =>
    owner ? ownerNamed(owner(context)) : ownerOfAuth(context.authInfo)
  // An McpServer checks a call against the tool's own schema before it runs anything.
  const validates = inner !== outer && 'registerTool' in outer
  const setup = {
    config,
    observe,
    tokenizer,
    keeping: { store, ttl, storeTimeout },
    listsFirst: true,
    validates,
    tasks,
  }
  const connect = inner.connect.bind(inner)
  inner.connect = (transport) =>
    connect(new Tap(transport, new Session({ ...setup, warn: warnOnce, log }), ownerOf).asTransport())
  wrapped.add(inner)
  return server
}

/** Stands between a server and its transport, and sends their messages through the proxy's rules. */
class Tap {
  private receive: Receiver | undefined
  /** For each request on its way to the server, since answering it may take another that must seem to come with it. */
  private readonly contexts = new Map<string, RequestContext | undefined>()

  constructor(
    private readonly transport: Transport,
    private readonly session: Session,
    private readonly ownerOf: (context: RequestContext) => Owner,
  ) {}

  /** The same transport in all else, whatever more it has. */
  asTransport(): Transport {
    const own: Partial<Transport> = { send: (message, options) => this.fromServer(message, options) }
    return new Proxy(this.transport, {
      get: (target, key) => {
        const value = Reflect.get(key === 'send' ? own : target, key)
        return typeof value === 'function' && key !== 'constructor' ? value.bind(target) : value
      },
      set: (target, key, value) => {
        if (key !== 'onmessage') return Reflect.set(target, key, key === 'onclose' ? this.endingWith(value) : value)
        this.receive = value
        return Reflect.set(target, key, (message: ValueObject, context?: RequestContext) =>
          this.fromClient(message, context),
        )
      },
    })
  }

  private endingWith(onClose: (() => void) | undefined): () => void {
    return () => {
      this.session.end()
      onClose?.()
    }
  }

  private fromClient(message: ValueObject, context: RequestContext | undefined): void {
    let owner: Owner | undefined
    try {
      if (/^(?:tools\/call|tasks\/)/.test(`${message.method}`))
        owner = this.ownerOf({ ...context, sessionId: this.transport.sessionId })
    } catch (error) {
      // Without its owner, a result could be kept for anyone.
      this.deliver(
        { toClient: { jsonrpc: '2.0', id: message.id, result: toolError(error) as ValueObject } },
        context,
      ).catch(report)
      return
    }
    const agent = context?.request?.headers.get('user-agent') ?? context?.requestInfo?.headers['user-agent']
    const caller = { owner, userAgent: typeof agent === 'string' ? agent : undefined }
    this.deliver(routeOrPass(() => this.session.fromClient(message, caller)) ?? { toServer: message }, context).catch(
      report,
    )
  }

  private fromServer(message: ValueObject, options: unknown): Promise<void> {
    const key = message.method === undefined ? JSON.stringify(message.id) : ''
    const context = this.contexts.get(key)
    this.contexts.delete(key)
    // The rules read a message as it would arrive over a wire.
    const routed = routeOrPass(() =>
      this.session.fromServer((attempt(() => normalize(message, { asJson: true })) ?? message) as ValueObject),
    )
    return this.deliver(routed ?? { toClient: message }, context, options)
  }

  private async deliver(
    { toServer, toClient, later }: Routed,
    context: RequestContext | undefined,
    options?: unknown,
  ): Promise<void> {
    if (toServer?.method !== undefined && toServer.id !== undefined)
      remember(this.contexts, JSON.stringify(toServer.id), context)
    if (toServer) this.receive?.(toServer, context)
    if (toClient) await this.transport.send(toClient, options)
    const answer = await later
    if (answer) await this.transport.send(answer, options)
  }
}

/** No fault of ours may cost a message. */
function routeOrPass(route: () => Routed | undefined): Routed | undefined {
  try {
    return route()
  } catch (error) {
    warnOnce(`A message was passed on unchanged. ${Object(error).message}`)
    return undefined
  }
}

const report = (error: unknown): void => warnOnce(`An answer could not be sent. ${Object(error).message}`)
