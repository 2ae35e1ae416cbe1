import { encodeDense, ToonsmithError, type Value, type ValueObject } from 'toonsmith'
import { writeAs } from 'toonsmith/formats'
import { findUnmatched, mayStartBatch } from 'toonsmith/private'
import { type ConvertFlags, legendLines, presentAsDocument, writeOptions } from '../convert/convert-flags.js'
import { warnOfLiterals } from '../convert/unknown-literals.js'
import { usageError } from '../failure/failures.js'
import { byteLines } from '../io/byte-lines.js'
import type { ByteSource } from '../io/byte-source.js'
import { parseLine } from '../io/json-line.js'
import { print } from '../io/output.js'
import { onStopSignals } from '../system/signals.js'
import { BatchFilter, type Renderer } from './batch-filter.js'

/** Whether a passed-through line could be taken for the start of a batch. */
function looksLikeBatch(line: Buffer): boolean {
  return /^[~[]/.test(line.toString('latin1', 0, 1)) && mayStartBatch(line.toString().trimEnd())
}

/** Prints JSON lines in self-contained batches as they arrive, and every other line as it is, all in order. */
export async function follow(source: ByteSource, flags: ConvertFlags): Promise<void> {
  const { batch: size = 50, pause = 250 } = flags
  const render = batchRenderer(flags)
  const filter = flags.each ? new BatchFilter(flags, render) : undefined
  await print(legendLines([flags.to === 'auto' ? 'dense' : (flags.to ?? 'toon')], flags))
  let records: ValueObject[] = []
  let lines: Buffer[] = []
  let unmatched = flags.literal ?? []
  let timer: NodeJS.Timeout | undefined
  // A filter takes its time, so a batch that the timer began may still be on its way.
  let printed = Promise.resolve()
  const flush = (): Promise<void> => {
    clearTimeout(timer)
    timer = undefined
    const [batch, text] = [records, Buffer.concat(lines).toString()]
    unmatched = findUnmatched(records, unmatched)
    records = []
    lines = []
    if (batch.length > 0)
      printed = printed.then(async () => {
        if (!filter?.hasHalted) await print(filter ? await filter.apply(batch) : render(batch, text))
        if (filter?.hasHalted) stopped.abort()
      })
    return printed
  }
  const stop = (): never => process.exit()
  // A signal ends the input as its end would, so that an unfinished last line is printed too.
  const stopped = new AbortController()
  const stopListening = onStopSignals(() => (stopped.signal.aborted ? stop() : stopped.abort()))

  try {
    await filter?.start()
    for await (const line of byteLines(until(stopped.signal, source.drain()))) {
      const record = parseLine(line, 'spelled')
      if (record === undefined) {
        await flush()
        await print(looksLikeBatch(line) ? `${encodeDense([line.toString().trimEnd()])}\n` : line)
        continue
      }
      lines.push(line)
      if (records.push(record) >= size) await flush()
      else timer ??= setTimeout(() => flush().catch(stop), pause)
    }
    await flush()
  } finally {
    filter?.close()
  }
  warnOfLiterals(unmatched)
  stopListening()
  // The read that was waiting would keep the process alive.
  if (stopped.signal.aborted) stop()
}

async function* until(signal: AbortSignal, chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const iterator = chunks[Symbol.asyncIterator]()
  let giveUp = (): void => {}
  signal.addEventListener('abort', () => giveUp())
  while (!signal.aborted) {
    const next = await new Promise<IteratorResult<Buffer> | undefined>((resolve, reject) => {
      giveUp = () => resolve(undefined)
      iterator.next().then(resolve, reject)
    })
    if (next === undefined || next.done) return
    yield next.value
  }
}

function batchRenderer(flags: ConvertFlags): Renderer {
  const { to = flags.rawOutput ? 'jsonl' : 'toon', from = 'jsonl', output } = flags
  if (!['toon', 'dense', 'auto', 'jsonl'].includes(to) || !from.startsWith('json') || output !== undefined) {
    const expected = 'JSON lines in, and toon, dense, auto or jsonl on standard output'
    throw usageError(
      '--follow cannot work with these flags',
      expected,
      'For example: tail -f app.log | toonsmith --follow --to dense',
    )
  }
  if (flags.reader === 'small')
    throw usageError(
      '--follow --to auto writes dense, which a small model misreads',
      '--to toon, in place of --to auto and --reader',
      'For example: tail -f app.log | toonsmith --follow --to toon',
    )
  const options = writeOptions(flags)
  const dense = (records: Value[]): string => `${writeAs('dense', records, options)}\n`
  if (to === 'jsonl') return (records) => writeAs('jsonl', records, options)
  if (to === 'dense') return dense
  if (to === 'auto')
    return (value, text) => presentAsDocument({ value, text }, { ...flags, names: false, legend: false }).printed()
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
