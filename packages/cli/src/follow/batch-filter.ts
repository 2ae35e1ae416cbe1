import type { Value } from 'toonsmith'
import { readJsonLines } from 'toonsmith/private'
import type { ConvertFlags } from '../convert/convert-flags.js'
import { warn } from '../failure/failures.js'
import { asJsonLines, LastOutput, printOneByOne, printsOneByOne } from '../filter/outputs.js'
import { RecordFilter } from '../filter/record-filter.js'

export type Renderer = (records: Value[], asTheyCame: string) => string

/** `--each` under `--follow`. A record that fails the filter must not end the watch, so it only sets the exit status. */
export class BatchFilter {
  private readonly filter: RecordFilter
  private readonly last = new LastOutput()
  private first = 1
  /** Whether the filter has called `halt`, after which no record is its business. */
  hasHalted = false

  constructor(
    private readonly flags: ConvertFlags,
    private readonly render: Renderer,
  ) {
    this.filter = new RecordFilter(flags)
  }

  /** Fails if the filter does not compile. */
  async start(): Promise<void> {
    const { failure } = await this.filter.run({ json: Buffer.alloc(0), first: 1, unit: 'record' })
    if (failure) throw failure
  }

  async apply(records: Value[]): Promise<string | Buffer> {
    const json = asJsonLines(records)
    const { lines, failure, hasHalted } = await this.filter.run({ json, first: this.first, unit: 'record' })
    this.hasHalted = hasHalted
    this.first += records.length
    this.last.see(lines)
    if (failure) {
      warn(failure.message)
      process.exitCode = 1
    }
    if (lines.length === 0 || printsOneByOne(this.flags)) return printOneByOne(lines, this.flags)
    return this.render([...readJsonLines(`${lines}`, { numbers: 'spelled' })], `${lines}`)
  }

  close(): void {
    this.filter.close()
    this.last.setStatus(this.flags)
  }
}
