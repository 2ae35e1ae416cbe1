// What holds conversations: a list under some key, the record of one request, or a span of OpenTelemetry.
import { fieldsOf, isObject, type Value, type ValueObject } from '../../../value/value.js'
import { readEntry, type ShapedTurn } from './shapes.js'
import { listOf, parseOrNothing } from './step.js'
import { usageOf } from './usage.js'

export interface Conversation {
  turns: ShapedTurn[]
  /** Whether it goes on from the request before it, and so does not repeat its history. */
  isSequel?: boolean
}

const DEEPEST_WRAPPING = 9

const turnsOf = (entries: Value | undefined): ShapedTurn[] =>
  [entries ?? []].flat().flatMap((entry) => readEntry(entry) ?? [])

/** The conversations in a value that is no entry itself. */
export function conversationsIn(value: Value, depth = 0): Conversation[] {
  if (Array.isArray(value) && value.some(readEntry)) return [{ turns: turnsOf(value) }]
  if (typeof value !== 'object' || value === null || depth === DEEPEST_WRAPPING) return []
  const request = requestIn(Array.isArray(value) ? attributesOf(value) : fieldsOf(value))
  return request ? [request] : Object.values(value).flatMap((inner) => conversationsIn(inner, depth + 1))
}

/** One request: its history, what the model answered, and the usage that was recorded for that. */
function requestIn(record: ValueObject): Conversation | undefined {
  const [request, response] = [fieldsOf(record.request ?? record), fieldsOf(record.response ?? record)]
  const parsed = (given: Value | undefined): Value | undefined =>
    typeof given === 'string' ? parseOrNothing(given) : given
  const history = turnsOf(
    request.messages ?? request.input ?? request.contents ?? parsed(record['gen_ai.input.messages']),
  )
  const choice = listOf(response.choices ?? response.candidates)[0] ?? {}
  const said =
    response.output ?? choice.message ?? choice.content ?? parsed(record['gen_ai.output.messages']) ?? record.response
  const answer = turnsOf(said)
  const total = usageOf(response.usage ?? response.usageMetadata ?? record.usage) ?? usageOf(record)
  const [{ shape } = { shape: undefined }] = [...history, ...answer]
  if (shape === undefined) return undefined
  const isSequel = typeof (request.previous_response_id ?? response.previous_response_id) === 'string'
  if (total === undefined) return { turns: [...history, ...answer], isSequel }
  // Where the answer is not kept apart, the usage is that of the last one in the history, or of one that is not there.
  const last =
    answer.length > 0
      ? answer
      : history.at(-1)?.turn.isModels
        ? history.splice(-1)
        : [{ shape, turn: { steps: [], isModels: true, isPlaceholder: true } }]
  return {
    turns: [
      ...history,
      { shape, turn: { steps: [], startsTotal: true } },
      ...last,
      { shape, turn: { steps: [], total } },
    ],
    isSequel,
  }
}

/** OTLP writes a span's attributes as a list of keys and typed values. */
function attributesOf(list: Value[]): ValueObject {
  const plain = (typed: Value | undefined): Value => {
    const { stringValue, intValue, doubleValue, boolValue, arrayValue, kvlistValue } = fieldsOf(typed)
    if (isObject(arrayValue)) return listOf(arrayValue.values).map(plain)
    if (isObject(kvlistValue)) return attributesOf(listOf(kvlistValue.values))
    return stringValue ?? doubleValue ?? boolValue ?? (intValue === undefined ? null : Number(intValue))
  }
  return Object.fromEntries(
    listOf(list).flatMap(({ key, value }) => (typeof key === 'string' ? [[key, plain(value)]] : [])),
  )
}
