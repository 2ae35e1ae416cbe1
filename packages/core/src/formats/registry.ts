import type { Format } from './format.js'
import { DETECTED } from './guessed-formats.js'
import { logfmt } from './logfmt/logfmt-format.js'
import { markdown } from './markdown/markdown-format.js'
import { python } from './python/python-format.js'
import { table } from './table/table-format.js'
import { toml } from './toml/toml-format.js'

/** Every format. */
const REGISTRY = { ...DETECTED, markdown, table, logfmt, toml, python }

type FormatName = keyof typeof REGISTRY
type Having<Ability extends keyof Format> = {
  [Name in FormatName]: (typeof REGISTRY)[Name] extends Required<Pick<Format, Ability>> ? Name : never
}[FormatName]

export type OutputFormat = Having<'write'>
export type ReadableFormat = Having<'read'>
export type ListOutputFormat = Having<'writeList'>

export const FORMATS: Readonly<Record<FormatName, Format>> = REGISTRY

const having = (ability: keyof Format): string[] =>
  (Object.keys(REGISTRY) as FormatName[]).filter((name) => FORMATS[name][ability])

export const OUTPUT_FORMATS = having('write') as OutputFormat[]
export const INPUT_FORMATS = having('read') as ReadableFormat[]
export const LIST_OUTPUT_FORMATS = having('writeList') as ListOutputFormat[]
