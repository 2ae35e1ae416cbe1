import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf, isObject } from '../value/value.js'
import type { Routed } from './session.js'

/** `Routed` for a line, which holds one message or a batch of them. */
export interface RoutedLine {
  toServer?: Value
  toClient?: Value
  later: Promise<Value | undefined>[]
  /** Set for a batch that does not go on whole, so that its answers must be gathered. */
  split?: Value[]
}

/**
 * Applies `route` to each message of a line. A batch (revision 2025-03-26) goes on as a batch without what was answered
 * here. `undefined` if the line goes on as it is.
 */
export function routeLine(
  line: Value,
  onward: 'toServer' | 'toClient',
  route: (message: ValueObject) => Routed | undefined,
): RoutedLine | undefined {
  if (!Array.isArray(line)) {
    const routed = isObject(line) ? route(line) : undefined
    return routed && { ...routed, later: routed.later ? [routed.later] : [] }
  }
  const all = line.map((message) => (isObject(message) ? route(message) : undefined))
  if (all.every((routed) => routed === undefined)) return undefined
  const batchFor = (side: typeof onward): Value[] | undefined => {
    const batch = all.flatMap((routed, at) => (routed ? (routed[side] ?? []) : side === onward ? [line[at]] : []))
    return batch.length > 0 ? batch : undefined
  }
  const later = all.flatMap((routed) => routed?.later?.then((answer) => answer && [answer]) ?? [])
  const isSplit =
    onward === 'toServer' && all.some((routed, at) => routed && routed.toServer?.id !== fieldsOf(line[at]).id)
  return { toServer: batchFor('toServer'), toClient: batchFor('toClient'), later, ...(isSplit && { split: line }) }
}
