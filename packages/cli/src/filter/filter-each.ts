import { availableParallelism } from 'node:os'
import { FORMATS, withCodesOf } from 'toonsmith/private'
import { convertAuto } from '../convert/convert-auto.js'
import { type ConvertFlags, targetFor } from '../convert/convert-flags.js'
import { convertTo, withFieldsOf } from '../convert/convert-to.js'
import { withExtras } from '../failure/failures.js'
import { ByteSource } from '../io/byte-source.js'
import { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import { writeFiltered } from './filter-whole.js'
import { LastOutput, printOneByOne, printsOneByOne } from './outputs.js'
import { recordBlocks } from './record-blocks.js'
import { type Block, RecordFilter } from './record-filter.js'

/** jq as WebAssembly has half its usual speed, and each process takes some 90 MB. */
const MOST_PROCESSES = 2

/** `--each`: the filter runs on every record, in constant memory. Its outputs are always a list. */
export async function filterEach(input: Input, flags: ConvertFlags): Promise<void> {
  const isLong = await input.mayStream()
  const from = input.requireFormat(isLong)
  const last = new LastOutput()
  const outputs = outputsOf(recordBlocks(input, from, isLong, flags), flags, last, input.bytes.name)
  if (printsOneByOne(flags)) {
    async function* printed(): AsyncIterable<string | Buffer> {
      for await (const lines of outputs) yield printOneByOne(lines, flags)
    }
    await writeOutput(printed(), flags)
  } else {
    // A header needs the count and the columns, so the outputs are converted as any pipe of JSONL is.
    const spooled = new Input(ByteSource.ofChunks('the outputs of the filter', outputs), {
      from: 'jsonl',
      numbers: 'spelled',
    })
    try {
      const to = flags.to === 'auto' ? flags.to : targetFor(from, flags)
      if (to !== 'auto' && (from === 'yaml' || flags.rawOutput)) {
        await spooled.fillWhole('jsonl')
        const source = from === 'yaml' ? input.read(from, { ...input.options, onWarning: undefined }) : null
        await writeFiltered(input, from, withCodesOf(source, spooled.read('jsonl')), flags)
      } else {
        // The first outputs come once the input's columns are known.
        await spooled.mayStream()
        const plainer = FORMATS[from].hasColumns && { defaults: false, patterns: false }
        const writing = { ...withFieldsOf(input, from, flags), ...(to === 'auto' && plainer), to, decode: false }
        await (to === 'auto' ? convertAuto : convertTo)(spooled, writing)
      }
    } finally {
      spooled.bytes.close()
    }
  }
  last.setStatus(flags)
}

/** The blocks take turns among the processes, and their outputs come in order. */
async function* outputsOf(
  blocks: AsyncIterable<Block>,
  flags: ConvertFlags,
  last: LastOutput,
  file: string,
): AsyncIterable<Buffer> {
  const filters = Array.from(
    { length: Math.min(MOST_PROCESSES, availableParallelism()) },
    () => new RecordFilter(flags),
  )
  const running: ReturnType<RecordFilter['run']>[] = []
  let isOver = false
  const oldest = async (): Promise<Buffer> => {
    const { lines, failure, hasHalted } = await (running.shift() as (typeof running)[number])
    if (failure) throw withExtras(failure, { file })
    last.see(lines)
    isOver = hasHalted
    return lines
  }
  try {
    let turn = 0
    for await (const block of blocks) {
      const done = running.length === filters.length ? await oldest() : undefined
      running.push(filters[turn++ % filters.length].run(block))
      if (done) yield done
      if (isOver) return
    }
    while (running.length > 0 && !isOver) yield await oldest()
  } finally {
    for (const filter of filters) filter.close()
  }
}
