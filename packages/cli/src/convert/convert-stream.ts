import type { Value } from 'toonsmith'
import { type InputFormat, type ListOutputFormat, readList, writeAs, writeList } from 'toonsmith/formats'
import { inFile, withExtras } from '../failure/failures.js'
import type { Target } from '../io/format-names.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import { withProgress } from '../io/progress.js'
import { type ConvertFlags, writeOptions } from './convert-flags.js'

export type Items = () => Iterable<Value>

const WRITE_SIZE = 2 ** 17
const SAMPLE_RECORDS = 1000
const SAMPLE_CHARACTERS = 2 ** 20

export function streams(to: Target): to is ListOutputFormat | 'auto' {
  return to !== 'xml' && to !== 'yaml' && to !== 'lines'
}

/** The input's items if it is a list, judging by its start before the rest of a pipe is spooled. */
export async function openList(input: Input, format: InputFormat): Promise<Items | undefined> {
  const isList = format === 'csv' || format === 'tsv' || readList(format, () => input.head()) !== undefined
  if (!isList) return undefined
  await input.bytes.fill(Number.POSITIVE_INFINITY)
  const { name, size } = input.bytes
  const items = inFile(name, () => {
    input.confirmEncoding(format)
    return readList(
      format,
      withProgress(() => input.pieces(), size),
      input.options,
    )
  })
  return (
    items &&
    function* itemsOfFile() {
      try {
        yield* items()
      } catch (error) {
        throw withExtras(error, { file: name })
      }
    }
  )
}

export function readThrough(items: Items): void {
  for (const _ of items());
}

/** Converts a list of any length in constant memory. `auto` and `--stats` go by its first records. */
export async function convertStream(
  input: Input,
  from: InputFormat,
  items: Items,
  to: ListOutputFormat | 'auto',
  flags: ConvertFlags,
): Promise<void> {
  const sample = to === 'auto' || flags.stats ? sampleOf(items) : []
  const format = to === 'auto' ? await cheapestFor(sample, from, flags) : to
  if (format === 'input') return writeOutput(input.isUtf8 ? input.bytes.chunks() : input.pieces(), flags)
  const options = { ...writeOptions(flags), ...(to === 'auto' && { indentSize: 0 }) }
  // These two write as they read, so a fault would leave output ahead of an error that must stand alone.
  if ((format === 'json' || format === 'jsonl') && (flags.errorFormat === 'json' || to === 'auto')) readThrough(items)
  await writeOutput(inLargePieces(writeList(format, items, options)), flags)
  if (flags.stats)
    (await import('./print-stats.js')).printStats(
      { value: sample, format, output: writeAs(format, sample, options) },
      flags,
    )
}

async function cheapestFor(
  sample: Value[],
  from: InputFormat,
  flags: ConvertFlags,
): Promise<'input' | 'json' | 'dense'> {
  // An author's own layout leaves nothing to save.
  if (from === 'lines') return 'input'
  const { cheapest } = await import('./cheapest.js')
  const asItCame = writeAs(from, sample, { formulaGuard: false })
  const { format } = cheapest(sample, asItCame, writeOptions(flags), flags.tokenizer)
  // TOON might meet a record that it cannot hold, and is never far ahead of dense.
  return format === 'toon' ? 'dense' : format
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

function* inLargePieces(pieces: Iterable<string>): Iterable<string> {
  let text = ''
  let last = '\n'
  for (last of pieces) {
    text += last
    if (text.length < WRITE_SIZE) continue
    yield text
    text = ''
  }
  yield last.endsWith('\n') ? text : `${text}\n`
}
