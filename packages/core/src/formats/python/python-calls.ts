import { NUMBER } from '../../value/decimal.js'
import { type NumberPolicy, readSpelledNumber } from '../../value/number-policy.js'
import type { Scalar } from '../../value/value.js'

/** `datetime.date(2026, 1, 5)`, as it was written. Nothing is ever called. */
export class Call {
  readonly positional: Argument[] = []
  readonly named = new Map<string, Argument>()

  constructor(readonly name: string) {}
}

export type Argument = Scalar | Call

export const KNOWN_CALLS = 'Decimal, UUID, or datetime.date, time, datetime or timedelta'

/** What a call stands for, with times in ISO 8601; `undefined` if we do not know it, or any part of it. */
export function valueOfCall(call: Call, numbers: NumberPolicy): Scalar | undefined {
  const { positional, named } = call
  const [first] = positional
  const text = positional.length === 1 && named.size === 0 && typeof first === 'string' ? first : undefined
  switch (call.name.replace(/^(?:datetime|decimal|uuid)\./, '')) {
    case 'Decimal':
      return text !== undefined && NUMBER.test(text) ? readSpelledNumber(text, numbers) : undefined
    case 'UUID':
      return text
    case 'date':
      return named.size === 0 ? dateOf(positional) : undefined
    case 'time':
      return timeOf(positional, named)
    case 'datetime': {
      const [date, time] = [dateOf(positional.slice(0, 3)), timeOf(positional.slice(3), named)]
      return date && time && `${date}T${time}`
    }
    case 'timedelta':
      return durationOf(call)
    default:
      return undefined
  }
}

const isCount = (part: Argument): part is number => Number.isInteger(part) && (part as number) >= 0
const padded = (part: Argument, width = 2): string => `${part}`.padStart(width, '0')

function dateOf(parts: Argument[]): string | undefined {
  const [year, month, day] = parts
  return parts.length === 3 && parts.every(isCount) ? `${padded(year, 4)}-${padded(month)}-${padded(day)}` : undefined
}

function timeOf(parts: Argument[], named: Call['named']): string | undefined {
  const [hour = 0, minute = 0, second = 0, microseconds] = parts
  const zone = named.size === 0 ? '' : named.size === 1 ? zoneOf(named.get('tzinfo')) : undefined
  if (parts.length > 4 || !parts.every(isCount) || zone === undefined) return undefined
  const fraction = microseconds === undefined ? '' : `.${padded(microseconds, 6)}`
  return `${padded(hour)}:${padded(minute)}:${padded(second)}${fraction}${zone}`
}

/** A zone's name stands in brackets, as in RFC 9557. */
function zoneOf(zone: Argument | undefined): string | undefined {
  if (!(zone instanceof Call)) return undefined
  const [first, name, ...more] = [...zone.positional, ...zone.named.values()]
  if (/^(?:datetime\.)?(?:timezone\.utc|UTC)$/.test(zone.name) && first === undefined) return '+00:00'
  if (/^(?:zoneinfo\.)?ZoneInfo$/.test(zone.name))
    return typeof first === 'string' && name === undefined ? `[${first}]` : undefined
  const parts = /^(?:datetime\.)?timezone$/.test(zone.name) && more.length === 0 ? partsOfDelta(first) : undefined
  const minutes = parts && parts.days * 1440 + parts.seconds / 60
  if (minutes === undefined || !Number.isInteger(minutes) || parts?.microseconds) return undefined
  const size = Math.abs(minutes)
  const offset = `${minutes < 0 ? '-' : '+'}${padded(Math.floor(size / 60))}:${padded(size % 60)}`
  return name === undefined ? offset : typeof name === 'string' ? `${offset}[${name}]` : undefined
}

function partsOfDelta(delta: Argument): Record<'days' | 'seconds' | 'microseconds', number> | undefined {
  if (!(delta instanceof Call) || !/^(?:datetime\.)?timedelta$/.test(delta.name)) return undefined
  const { days = 0, seconds = 0, microseconds = 0, ...others } = Object.fromEntries(delta.named)
  const isPlain = delta.positional.every((part) => part === 0) && Object.keys(others).length === 0
  return isPlain && Number.isInteger(days) && isCount(seconds) && isCount(microseconds)
    ? { days: days as number, seconds, microseconds }
    : undefined
}

function durationOf(delta: Call): string | undefined {
  const parts = partsOfDelta(delta)
  if (parts === undefined) return undefined
  const { days, seconds, microseconds } = parts
  return `P${days === 0 ? '' : `${days}D`}T${seconds}${microseconds === 0 ? '' : `.${padded(microseconds, 6)}`}S`
}
