import { csv, tsv } from './csv/csv-formats.js'
import type { Format } from './format.js'
import { json, jsonc, jsonl } from './json/json-formats.js'
import { markdown } from './markdown/markdown-format.js'
import { dense, folded, lines, toon } from './notations/notation-formats.js'
import { xml } from './xml/xml-format.js'
import { yaml } from './yaml/yaml-format.js'

/** Every format. Detection asks them in this order: first who the text announces, then who it resembles. */
const REGISTRY = { toon, dense, lines, folded, json, jsonl, jsonc, xml, yaml, csv, tsv, markdown }

type Having<Ability extends keyof Format> = {
  [Name in OutputFormat]: (typeof REGISTRY)[Name] extends Required<Pick<Format, Ability>> ? Name : never
}[OutputFormat]

export type OutputFormat = keyof typeof REGISTRY
export type InputFormat = Having<'read'>
export type ListOutputFormat = Having<'writeList'>

export const FORMATS: Readonly<Record<OutputFormat, Format>> = REGISTRY
export const OUTPUT_FORMATS = Object.keys(REGISTRY) as OutputFormat[]
export const INPUT_FORMATS = OUTPUT_FORMATS.filter((name) => FORMATS[name].read) as InputFormat[]
export const LIST_OUTPUT_FORMATS = OUTPUT_FORMATS.filter((name) => FORMATS[name].writeList) as ListOutputFormat[]
