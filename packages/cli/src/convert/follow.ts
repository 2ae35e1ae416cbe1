import { encodeDense, ToonsmithError } from 'toonsmith'
import { writeAs } from 'toonsmith/formats'
import { usageError } from '../failure/failures.js'
import { byteLines } from '../io/byte-lines.js'
import type { ByteSource } from '../io/byte-source.js'
import { type Fields, parseLine } from '../io/json-object.js'
import { print } from '../io/output.js'
import { onStopSignals } from '../processes/signals.js'
import { type ConvertFlags, writeOptions } from './convert-flags.js'

/** A passed-through line that starts like this could be taken for the start of a batch. */
const LOOKS_LIKE_BATCH = /^(?:~dense|~lines\[|\[\d+[|\t]?\][:{])/

/** Prints JSON lines in self-contained batches as they arrive, and every other line as it is, all in order. */
export async function follow(source: ByteSource, flags: ConvertFlags): Promise<void> {
  const { batch: size = 50, pause = 250 } = flags
  const render = await batchRenderer(flags)
  let records: Fields[] = []
  let lines: Buffer[] = []
  let timer: NodeJS.Timeout | undefined
  const flush = async (): Promise<void> => {
    clearTimeout(timer)
    timer = undefined
    const text = records.length > 0 ? render(records, Buffer.concat(lines).toString()) : ''
    records = []
    lines = []
    if (text) await print(text)
  }
  const stop = (): never => process.exit()
  const stopListening = onStopSignals(() => void flush().then(stop, stop))

  for await (const line of byteLines(source.drain())) {
    const record = parseLine(line)
    if (record === undefined) {
      await flush()
      await print(
        LOOKS_LIKE_BATCH.test(line.toString('latin1', 0, 40)) ? `${encodeDense([line.toString().trimEnd()])}\n` : line,
      )
      continue
    }
    lines.push(line)
    if (records.push(record) >= size) await flush()
    else timer ??= setTimeout(() => flush().catch(stop), pause)
  }
  await flush()
  stopListening()
}

async function batchRenderer(flags: ConvertFlags): Promise<(records: Fields[], asTheyCame: string) => string> {
  const { to = 'toon', from = 'jsonl', output } = flags
  if (!['toon', 'dense', 'auto', 'jsonl'].includes(to) || !from.startsWith('json') || output !== undefined) {
    const expected = 'JSON lines in, and toon, dense, auto or jsonl on standard output'
    throw usageError(
      '--follow cannot work with these flags',
      expected,
      'Try: tail -f app.log | toonsmith --follow --to dense',
    )
  }
  const options = writeOptions(flags)
  const dense = (records: Fields[]): string => `${writeAs('dense', records, options)}\n`
  if (to === 'jsonl') return (records) => writeAs('jsonl', records)
  if (to === 'dense') return dense
  if (to === 'auto') {
    const { countTokens } = await import('toonsmith/tokens')
    const cheaper = (a: string, b: string): string =>
      countTokens(a, flags.tokenizer) <= countTokens(b, flags.tokenizer) ? a : b
    return (records, asTheyCame) => cheaper(asTheyCame, dense(records))
  }
  return (records) => {
    try {
      // TOON has no end marker, so a blank line ends the batch.
      return `${writeAs('toon', records, options)}\n\n`
    } catch (error) {
      if (error instanceof ToonsmithError && error.code === 'LONE_SURROGATE') return dense(records)
      throw error
    }
  }
}
