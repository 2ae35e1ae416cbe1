import { csv, tsv } from './csv/csv-formats.js'
import type { Format } from './format.js'
import { json, jsonc, jsonl } from './json/json-formats.js'
import { logfmt } from './logfmt/logfmt-format.js'
import { markdown } from './markdown/markdown-format.js'
import { dense, folded, lines, toon } from './notations/notation-formats.js'
import { python } from './python/python-format.js'
import { table } from './table/table-format.js'
import { toml } from './toml/toml-format.js'
import { xml } from './xml/xml-format.js'
import { yaml } from './yaml/yaml-format.js'

/** Every format. Detection asks them in this order: first who the text announces, then who it resembles. */
const REGISTRY = {
  toon,
  dense,
  lines,
  folded,
  json,
  jsonl,
  jsonc,
  xml,
  yaml,
  csv,
  tsv,
  markdown,
  table,
  logfmt,
  toml,
  python,
}

type FormatName = keyof typeof REGISTRY
type Having<Ability extends keyof Format> = {
  [Name in FormatName]: (typeof REGISTRY)[Name] extends Required<Pick<Format, Ability>> ? Name : never
}[FormatName]

export type OutputFormat = Having<'write'>
export type InputFormat = Having<'read'>
export type ListOutputFormat = Having<'writeList'>

export const FORMATS: Readonly<Record<FormatName, Format>> = REGISTRY

const having = (ability: keyof Format): string[] =>
  (Object.keys(REGISTRY) as FormatName[]).filter((name) => FORMATS[name][ability])

export const OUTPUT_FORMATS = having('write') as OutputFormat[]
export const INPUT_FORMATS = having('read') as InputFormat[]
export const LIST_OUTPUT_FORMATS = having('writeList') as ListOutputFormat[]
