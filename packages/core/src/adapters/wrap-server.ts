import { badOption } from '../errors/bad-option.js'
import { remember } from '../mcp/remember.js'
import { type Routed, Session } from '../mcp/session.js'
import { counterFor } from '../tokens/count-tokens.js'
import { toolError } from '../tools/tool-error.js'
import { normalize } from '../value/normalize.js'
import type { ValueObject } from '../value/value.js'
import { type KitOptions, readKitOptions } from './kit-options.js'
import { warnOnce } from './known-options.js'

/** What a transport tells of the request that a message came with. */
export interface RequestContext {
  authInfo?: { clientId: string; token: string; extra?: Record<string, unknown> }
  sessionId?: string
  /** In SDK 1. */
  requestInfo?: { headers: Record<string, string | string[] | undefined> }
  /** In SDK 2. */
  request?: { headers: { get(name: string): string | null } }
}

export interface ServerOptions extends KitOptions<RequestContext> {
  /** Drops `structuredContent` and `outputSchema`, for clients that show the model only those. */
  textOnly?: boolean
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

interface LowLevelServer {
  connect(transport: Transport): Promise<void>
  transport?: unknown
}

const wrapped = new WeakSet<object>()

/**
 * Gives an MCP server all that the proxy gives, in its own process and over any transport. It takes an `McpServer` or a
 * low-level `Server`, of SDK 1 or 2, before that connects. Tools that are registered later are covered too.
 *
 * @example
 * wrapServer(server, { maxTokens: 2000, fold: true })
 */
export function wrapServer<Server extends { connect(transport: never): Promise<void> }>(
  server: Server,
  options: ServerOptions = {},
): Server {
  const inner: LowLevelServer = Object(server).server ?? Object(server)
  const example = 'wrapServer(server); await server.connect(transport)'
  if (typeof inner.connect !== 'function') throw badOption('server', server, 'an McpServer or a Server', example)
  if (inner.transport !== undefined || wrapped.has(inner))
    throw badOption(
      'server',
      wrapped.has(inner) ? 'wrapped already' : 'connected already',
      'one that is neither wrapped nor connected yet',
      example,
    )
  const { config, keeping, log } = readKitOptions(options, 'wrapServer', ['textOnly', 'observe'])
  const { textOnly, observe, jq: runJq, owner = ({ authInfo }) => authInfo?.clientId } = options
  const host = { count: counterFor(options.tokenizer), warn: warnOnce, runJq, keeping, log }
  const connect = inner.connect.bind(inner)
  inner.connect = (transport) =>
    connect(new Tap(transport, new Session({ config, textOnly, observe, listsFirst: true }, host), owner).asTransport())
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
    private readonly ownerOf: (context: RequestContext) => string | undefined,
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
    let owner: string | undefined
    try {
      if (message.method === 'tools/call') owner = this.ownerOf({ ...context, sessionId: this.transport.sessionId })
      if (owner !== undefined && typeof owner !== 'string')
        throw badOption(
          'owner',
          owner,
          'a function that returns a string at once',
          'owner: ({ authInfo }) => authInfo?.clientId',
        )
    } catch (error) {
      // Without its owner, a result could be kept for anyone.
      this.deliver(
        { toClient: { jsonrpc: '2.0', id: message.id, result: toolError(error) as ValueObject } },
        context,
      ).catch(report)
      return
    }
    this.deliver(routeOrPass(() => this.session.fromClient(message, owner)) ?? { toServer: message }, context).catch(
      report,
    )
  }

  private fromServer(message: ValueObject, options: unknown): Promise<void> {
    const key = message.method === undefined ? JSON.stringify(message.id) : ''
    const context = this.contexts.get(key)
    this.contexts.delete(key)
    // The rules read a message as it would arrive over a wire.
    const routed = routeOrPass(() => this.session.fromServer(normalize(message, { asJson: true }) as ValueObject))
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
    if (later) await this.transport.send(await later, options)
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
