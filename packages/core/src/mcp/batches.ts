import type { Value } from '../value/value.js'
import { fieldsOf, isObject } from '../value/value.js'

interface OpenBatch {
  /** The ids that have no answer yet. */
  waiting: Set<string>
  answers: Value[]
}

const keyOf = (id: Value | undefined): string => JSON.stringify(id) ?? ''

/** A batch gets one list of answers. So where the proxy answers a part of one itself, all answers wait for the last. */
export class Batches {
  private open: OpenBatch[] = []

  get isEmpty(): boolean {
    return this.open.length === 0
  }

  expect(requests: Value[]): void {
    const ids = requests
      .filter(isObject)
      .flatMap(({ id, method }) => (id === undefined || method === undefined ? [] : keyOf(id)))
    if (ids.length > 0) this.open.push({ waiting: new Set(ids), answers: [] })
  }

  /** Takes what is on its way to the client, and returns the lines that may go now. */
  pass(line: Value): Value[] {
    const others = [line].flat().filter((message) => !this.hold(message))
    const rest = others.length === 0 ? [] : Array.isArray(line) ? [others] : [line]
    return [...rest, ...this.finished()]
  }

  /** A server need not answer a request that was cancelled. */
  cancel(id: Value | undefined): Value[] {
    for (const { waiting } of this.open) waiting.delete(keyOf(id))
    return this.finished()
  }

  /** For when the server has gone. */
  giveUp(): Value[] {
    for (const { waiting } of this.open) waiting.clear()
    return this.finished()
  }

  private hold(message: Value): boolean {
    const { id, method } = fieldsOf(message)
    const batch = method === undefined ? this.open.find(({ waiting }) => waiting.delete(keyOf(id))) : undefined
    batch?.answers.push(message)
    return batch !== undefined
  }

  private finished(): Value[] {
    const done = this.open.filter(({ waiting }) => waiting.size === 0)
    this.open = this.open.filter(({ waiting }) => waiting.size > 0)
    return done.flatMap(({ answers }) => (answers.length > 0 ? [answers] : []))
  }
}
