import type { Value } from 'toonsmith'
import { encodeRecords } from 'toonsmith'
import type { OutputFormat, ReadableFormat } from 'toonsmith/formats'
import { writeAs, writeList } from 'toonsmith/formats'
import { FORMATS, isNotation, markerOf, withNewline } from 'toonsmith/private'
import { usageError, warn } from '../failure/failures.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import type { ConvertFlags } from './convert-flags.js'
import { legendLines, targetFor, writeOptions } from './convert-flags.js'
import { openList, readThrough, streams, writeStream } from './convert-stream.js'
import { convertToFolded, unfoldedBytes } from './convert-text.js'
import { printConversionStats } from './print-stats.js'
import { warnOfUnknownLiterals } from './unknown-literals.js'

/** Converts to a format that was named, or that follows from the input's. */
export async function convertTo(input: Input, flags: ConvertFlags): Promise<void> {
  if (flags.to === 'folded') return convertToFolded(input, flags)
  const formatOf = (partial: boolean): ReadableFormat =>
    flags.encode && input.detect(partial) === undefined ? 'json' : input.requireFormat(partial)
  const isLong = await input.mayStream()
  const likely = formatOf(isLong)
  const to = targetFor(likely, flags)
  refuseJsonToDecode(input, flags)
  const items = isLong && streams(to) ? await openList(input, likely) : undefined
  if (items && streams(to)) {
    // These two write as they read, so a fault would leave output ahead of an error that must stand alone.
    if ((to === 'json' || to === 'jsonl') && flags.errorFormat === 'json') readThrough(items)
    return writeStream(to, writeList(to, items, writeOptions(withFieldsOf(input, likely, flags))), items, flags)
  }
  await input.fillWhole(likely)
  // The start of a long text may be both TOON and YAML where the whole is not.
  const from = isLong ? formatOf(false) : likely
  if (flags.to === undefined && isNotation(from) && markerOf(input.text()) === 'folded') {
    return writeOutput([unfoldedBytes(input.read(from) as string)], flags)
  }
  const format = targetFor(from, flags)
  const { value, output } = render(input, from, format, flags)
  await writeOutput([legendLines([format], flags, output) + output], flags)
  warnOfUnknownLiterals([value], flags.literal)
  if (flags.stats) printConversionStats({ value, input: input.text(), format, output }, flags)
}

function render(
  input: Input,
  from: ReadableFormat,
  to: OutputFormat,
  flags: ConvertFlags,
): { value: Value; output: string } {
  const { rewrite } = FORMATS[to]
  if (from === to && rewrite && !flags.flatten && !flags.unflatten) {
    const value = input.readSettings(from)
    const output = rewrite(input.textInLines(), value, writeOptions(flags), input.options.onWarning)
    return { value, output: withNewline(output) }
  }
  const value = input.read(from)
  return { value, output: withNewline(writeValue(value, to, withFieldsOf(input, from, flags))) }
}

/** From a table to a table, `NA` and `TRUE` are spelled so again, and a header stays when it has no records. */
export function withFieldsOf(input: Input, from: ReadableFormat, flags: ConvertFlags): ConvertFlags {
  return FORMATS[from].hasColumns ? { ...flags, fields: input.fields } : flags
}

export function writeValue(value: Value, to: OutputFormat, flags: ConvertFlags): string {
  if (to !== 'lines') return writeAs(to, value, writeOptions(flags))
  const { template, header } = flags
  const onOmitted = (paths: string[]): void => warn(`The template leaves out: ${paths.join(', ')}`)
  return encodeRecords(value as Value[], template as string, { header, onOmitted })
}

export function refuseJsonToDecode(input: Input, { decode }: ConvertFlags): void {
  if (!decode || !/^\s*\[?\s*\{/.test(input.head())) return
  const hint = 'Leave out -d or "decode" to turn JSON into TOON.'
  throw usageError('The input is JSON, but --decode reads TOON', 'TOON, dense or lines', hint)
}
