import type { Value } from 'toonsmith'
import type { OutputFormat } from 'toonsmith/formats'
import { type ListOutputFormat, type ReadableFormat, readList, writeAs } from 'toonsmith/formats'
import { FORMATS, inBlocks } from 'toonsmith/private'
import { inFile, withExtras } from '../failure/failures.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import { withProgress } from '../io/progress.js'
import { type ConvertFlags, legendLines, writeOptions } from './convert-flags.js'
import { printConversionStats } from './print-stats.js'
import { warnOfUnknownLiterals } from './unknown-literals.js'

export type Items = () => Iterable<Value>

const WRITE_SIZE = 2 ** 17
const SAMPLE_RECORDS = 1000
const SAMPLE_CHARACTERS = 2 ** 20

export function streams(to: OutputFormat): to is ListOutputFormat {
  return FORMATS[to].writeList !== undefined
}

/** The input's items if it is a list, judging by its start before the rest of a pipe is spooled. */
export async function openList(
  input: Input,
  format: ReadableFormat,
  options = input.options,
): Promise<Items | undefined> {
  const isList = FORMATS[format].firstRows !== undefined || readList(format, () => input.head()) !== undefined
  if (!isList) return undefined
  await input.bytes.fill(Number.POSITIVE_INFINITY)
  const { name, size } = input.bytes
  const items = inFile(name, () => {
    input.refuseIdleFlags(format)
    return readList(
      format,
      withProgress(() => input.pieces(), size),
      options,
    )
  })
  if (items === undefined) return undefined
  const itemsOfFile = function* (): Iterable<Value> {
    try {
      yield* items()
    } catch (error) {
      throw withExtras(error, { file: name })
    }
  }
  // The reader's shortcuts to other formats stay on it.
  return Object.assign(itemsOfFile, items)
}

export function readThrough(items: Items): void {
  for (const _ of items());
}

/** Writes a list of any length in constant memory. `--stats` goes by its first records. */
export async function writeStream(
  format: ListOutputFormat,
  pieces: Iterable<string>,
  items: Items,
  flags: ConvertFlags,
): Promise<void> {
  await writeOutput(framed(legendLines([format], flags), inBlocks(pieces, WRITE_SIZE)), flags)
  warnOfUnknownLiterals(items(), flags.literal)
  if (!flags.stats) return
  const sample = sampleOf(items)
  printConversionStats({ value: sample, format, output: writeAs(format, sample, writeOptions(flags)) }, flags)
}

function sampleOf(items: Items): Value[] {
  const sample: Value[] = []
  let size = 0
  for (const item of items()) {
    size += JSON.stringify(item).length
    if (sample.push(item) === SAMPLE_RECORDS || size > SAMPLE_CHARACTERS) break
  }
  return sample
}

function* framed(legend: string, blocks: Iterable<string>): Iterable<string> {
  if (legend !== '') yield legend
  let last = '\n'
  for (last of blocks) yield last
  if (!last.endsWith('\n')) yield '\n'
}
