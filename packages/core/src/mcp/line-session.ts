import { parseContainer } from '../formats/json/read-json.js'
import { isGuarded, someTool } from '../settings/config.js'
import { fieldsOf, type Value, type ValueObject } from '../value/value.js'
import { Batches } from './batches.js'
import { routeLine } from './route-line.js'
import { type Routed, Session, type SessionSetup } from './session.js'

/** What takes a line's place. */
export interface Delivery {
  /** Whether the line itself goes on, byte for byte, after anything else for the client. */
  passes?: boolean
  toServer?: Value
  toClient: Value[]
  later: Promise<Value[]>[]
}

const LONGEST_PARSED = 64 * 2 ** 20

/** A `Session` for a stream of lines, each of which may hold a batch. */
export class LineSession {
  private readonly session: Session
  private readonly batches = new Batches()
  private readonly isGuarded: boolean

  constructor(private readonly setup: SessionSetup) {
    this.session = new Session(setup)
    this.isGuarded = !setup.observe && someTool(setup.config, isGuarded)
  }

  get isWaiting(): boolean {
    return this.session.isWaiting
  }

  /** For when the server has gone. Returns the answers that were still waiting for others of their batch. */
  end(): Value[] {
    this.session.end()
    return this.batches.giveUp()
  }

  /** @param isUtf8 Whether the line is just what its bytes say. */
  route(line: string, isUtf8: boolean, onward: 'toServer' | 'toClient'): Delivery {
    const { batches } = this
    const value = this.parse(line, isUtf8)
    const instead = routeLine(value, onward, (message) => this.routeMessage(message, onward))
    const cancelled = (onward === 'toServer' && !batches.isEmpty ? [value].flat().map(fieldsOf) : [])
      .filter(({ method }) => method === 'notifications/cancelled')
      .flatMap(({ params }) => batches.cancel(fieldsOf(params).requestId))
    if (instead === undefined) {
      const mayBeOfBatch = onward === 'toClient' && value !== null && !batches.isEmpty
      return { passes: !mayBeOfBatch, toClient: mayBeOfBatch ? batches.pass(value) : cancelled, later: [] }
    }
    if (instead.split) batches.expect(instead.split)
    return {
      toServer: instead.toServer,
      toClient: [...cancelled, ...(instead.toClient === undefined ? [] : batches.pass(instead.toClient))],
      later: instead.later.map((answer) =>
        answer.then((message) => (message === undefined ? [] : batches.pass(message))),
      ),
    }
  }

  /** What we would not read goes on as it is. But a client may read it all the same, so no setting may depend on that. */
  private parse(line: string, isUtf8: boolean): Value {
    const value = isUtf8 && line.length <= LONGEST_PARSED ? parseContainer(line) : undefined
    try {
      return value ?? (this.isGuarded ? JSON.parse(line) : null)
    } catch {
      return null
    }
  }

  private routeMessage(message: ValueObject, onward: 'toServer' | 'toClient'): Routed | undefined {
    try {
      return onward === 'toServer' ? this.session.fromClient(message) : this.session.fromServer(message)
    } catch (error) {
      this.setup.warn(`A message was passed on unchanged. ${Object(error).message}`)
      return undefined
    }
  }
}
