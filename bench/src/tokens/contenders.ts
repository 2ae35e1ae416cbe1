import { decodeGeneric, encodeGeneric } from '@blackwell-systems/gcf'
import * as reference from '@toon-format/toon'
import * as tron from '@tron-format/tron'
import { decode, encodeDense, type JsonValue } from 'toonsmith'
import { readAs, writeAs } from 'toonsmith/formats'

export interface Contender {
  name: string
  write(value: JsonValue): string
  read(text: string): unknown
}

export const COMPACT_JSON: Contender = {
  name: 'compact JSON',
  write: (value) => JSON.stringify(value),
  read: JSON.parse,
}
export const DENSE: Contender = { name: 'dense', write: (value) => encodeDense(value), read: (text) => decode(text) }
export const XML: Contender = {
  name: 'XML',
  write: (value) => writeAs('xml', value, { indentSize: 0 }),
  read: (text) => readAs('xml', text),
}

/** Rivals run from their own packages, with their default options. Nothing is indented that need not be. */
export const CONTENDERS: Contender[] = [
  DENSE,
  { name: 'TRON', write: (value) => tron.stringify(value), read: (text) => tron.parse(text) },
  { name: 'GCF', write: (value) => encodeGeneric(value).trimEnd(), read: (text) => decodeGeneric(`${text}\n`) },
  { name: 'TOON', write: (value) => reference.encode(value), read: (text) => reference.decode(text) },
  COMPACT_JSON,
  { name: 'YAML', write: (value) => writeAs('yaml', value).trimEnd(), read: (text) => readAs('yaml', text) },
  XML,
  { name: 'indented JSON', write: (value) => JSON.stringify(value, null, 2), read: JSON.parse },
]

/** Equal as JSON values, with keys in any order. A decoder may give objects as Maps. */
export function readsBack({ read }: Contender, text: string, value: JsonValue): boolean {
  const sorted = (_: string, each: unknown): unknown => {
    if (typeof each !== 'object' || each === null || Array.isArray(each)) return each
    return Object.fromEntries(
      (each instanceof Map ? [...each] : Object.entries(each)).sort(([a], [b]) => (a < b ? -1 : 1)),
    )
  }
  try {
    return JSON.stringify(read(text), sorted) === JSON.stringify(value, sorted)
  } catch {
    return false
  }
}
