import { existsSync, readFileSync, statSync } from 'node:fs'
import type { OutputFormat, ReadableFormat, WriteOptions } from 'toonsmith/formats'
import { legendsOf, type Output, type Presented, present, type Reading } from 'toonsmith/present'
import { FORMATS, INPUT_FORMATS, isNotation } from 'toonsmith/private'
import type { Tokenizer } from 'toonsmith/tokens'
import type { PackOptions } from 'toonsmith/tools'
import { usageError } from '../failure/failures.js'
import { formatOfPath, TARGETS, type Target } from '../io/format-names.js'
import type { InputFlags } from '../io/input.js'
import type { OutputFlags } from '../io/output.js'
import { checkFilterFlags, type FilterFlags } from './filter-flags.js'

export interface ConvertFlags extends FilterFlags, InputFlags, OutputFlags, Omit<WriteOptions, 'indentSize'> {
  to?: Target
  encode?: boolean
  decode?: boolean
  stats?: boolean
  fold?: boolean
  reader?: PackOptions['reader']
  legend?: boolean
  tokenizer?: Tokenizer
  header?: boolean
  follow?: boolean
  batch?: number
  /** In milliseconds. */
  pause?: number
  errorFormat?: string
}

/** Turns `-e`, `-d`, `--template` and the output's extension into `from` and `to`, and refuses what conflicts. */
export function settleFlags(path: string | undefined, flags: ConvertFlags): ConvertFlags {
  const { encode, decode, template, output } = flags
  if (encode && decode)
    throw usageError('--encode and --decode are both given', 'one direction', 'Leave out one of them.')
  const byName = formatOfPath(path, INPUT_FORMATS)
  const from =
    flags.from ?? (decode && !isNotation(byName) ? 'toon' : encode && isNotation(byName) ? 'json' : undefined)
  const byOutput = formatOfPath(output, TARGETS)
  const implied = encode ? (isNotation(byOutput) ? byOutput : 'toon') : byOutput
  const choosing = flags.fold ? '--fold' : flags.reader && '--reader'
  const to = flags.to ?? (template === undefined ? (choosing ? 'auto' : implied) : 'lines')
  checkFilterFlags(flags, to)
  if (flags.names && flags.follow)
    throw usageError('--names does not go with --follow', 'a whole input to find names in', 'Leave out one of them.')
  if (choosing && (to !== 'auto' || (flags.fold && flags.follow))) {
    const problem = `${choosing} does not go with ${to === 'auto' ? '--follow' : `--to ${to}`}`
    throw usageError(
      problem,
      '--to auto with it',
      'Leave out one of them. To fold a text whatever it costs, use --to folded.',
    )
  }
  if ((to === 'lines') !== (template !== undefined)) {
    const problem = template === undefined ? '--to lines has no template' : `--template does not go with --to ${to}`
    throw usageError(problem, '--to lines and --template together', "For example: --to lines --template '{id} {title}'")
  }
  if (flags.header === false && to !== 'lines') {
    throw usageError(
      '--no-header applies to the lines notation only',
      '--to lines and a template',
      "For example: --to lines --template '{id} {title}' --no-header",
    )
  }
  if (flags.flatten && (to === 'auto' || to === 'folded' || to === 'lines'))
    throw usageError(`--flatten does not go with --to ${to}`, 'a format of data', 'For example: --flatten --to csv')
  const isToData = to !== 'auto' && to !== 'folded'
  const isToColumns = isToData && to !== undefined && FORMATS[to].hasColumns
  return {
    ...flags,
    from: from ?? (flags.columns && byName === undefined ? 'csv' : isToData ? namedByFile(path, byName) : undefined),
    to,
    numbers: 'spelled',
    keepsCells: isToColumns && flags.jq === undefined && (flags.delimiter === ';' ? 'commas' : true),
  }
}

/** A Markdown file with no table may be a model's answer, with its data in a code fence. */
function namedByFile(path: string | undefined, format: ReadableFormat | undefined): ReadableFormat | undefined {
  if (format === undefined || !FORMATS[format].isOnlyByName) return undefined
  const hasTable = (): boolean =>
    /^[ :|-]*-[ :]*\|[ :|-]*\r?$/m.test(readFileSync(path as string, 'latin1').replaceAll('\0', ''))
  return format !== 'markdown' || (existsSync(path as string) && statSync(path as string).isFile() && hasTable())
    ? format
    : undefined
}

export function targetFor(format: ReadableFormat, { to, indent, delimiter }: ConvertFlags): OutputFormat {
  const target = (to as OutputFormat | undefined) ?? (isNotation(format) ? 'json' : 'toon')
  if (target === 'toon' && indent === 0) {
    throw usageError(
      'TOON cannot be written without indentation',
      '--indent 1 or more',
      'For fewer tokens use --to dense; for JSON on one line, --to json --indent 0.',
    )
  }
  if (target === 'toon' && delimiter === ';') {
    throw usageError(
      'TOON cannot be delimited by ";"',
      'a comma, a tab or |',
      "Leave out --delimiter, since the input's is sniffed; or use --to csv.",
    )
  }
  return target
}

export function writeOptions({
  indent,
  delimiter,
  literal,
  patterns,
  defaults,
  names,
  flatten,
  formulaGuard,
  fields,
}: ConvertFlags): WriteOptions {
  return { indentSize: indent, delimiter, literal, patterns, defaults, names, flatten, formulaGuard, fields }
}

export function presentOptions(flags: ConvertFlags): PackOptions {
  const { fold, reader, legend, tokenizer } = flags
  const { fields: _, ...writing } = writeOptions(flags)
  return { ...writing, fold, reader, legend, tokenizer }
}

/** What `--to auto` writes. */
export function presentAsDocument(output: Output | Reading, flags: ConvertFlags): Presented {
  return present(output, presentOptions(flags), { isDocument: true, needsEnd: flags.follow })
}

/** What `--legend` puts first. */
export function legendLines(notations: readonly string[], { legend }: ConvertFlags, output?: string): string {
  return legend
    ? legendsOf(notations, output)
        .map((line) => `${line}\n`)
        .join('')
    : ''
}
