import { ToonsmithError } from 'toonsmith'
import { JqProcess } from 'toonsmith/adapters'
import { readJsonLines, withCommas } from 'toonsmith/private'
import { type FilterFlags, optionsForJq } from '../convert/filter-flags.js'
import { standard } from '../system/standard-streams.js'
import { withLastLineEnd } from './outputs.js'

type JqAnswer = Awaited<ReturnType<JqProcess['run']>>

/** Whole JSON values, each starting a line. */
export interface Block {
  json: Buffer
  /** The number of its first line or record. */
  first: number
  unit: 'line' | 'record'
}

/** These would see only the block that their record is in. */
const WITHOUT_INPUTS =
  'def input: error("input and inputs do not go with --each"); def inputs: input; def input_line_number: input; '

/** Runs the filter of `--each` on one block after another, in a process that stays. */
export class RecordFilter {
  private readonly jq: JqProcess

  constructor(private readonly flags: FilterFlags) {
    this.jq = new JqProcess({ timeout: flags.jqTimeout })
  }

  /** `lines` has the outputs of the other records too, if one of them failed. */
  async run(block: Block): Promise<{ lines: Buffer; failure?: Error }> {
    const answer = await this.jq.run(block.json, WITHOUT_INPUTS + this.flags.jq, optionsForJq(this.flags))
    passOnDebugging(answer)
    const lines = withLastLineEnd(answer.output)
    return answer.fault === undefined ? { lines } : { lines, failure: this.failureOf(answer, block) }
  }

  close(): void {
    this.jq.close()
  }

  private failureOf({ said, fault }: JqAnswer, { json, first, unit }: Block): Error {
    try {
      // If the text is at fault, our own reader says better where.
      for (const _ of readJsonLines('\n'.repeat(unit === 'line' ? first - 1 : 0) + json, { strict: true }));
    } catch (error) {
      if (/parse error|while parsing/.test(said)) return error as Error
    }
    const [, line] = /^jq: error \(at [^)]*:(\d+)\)/m.exec(said) ?? []
    const place = line === undefined ? '' : ` on ${unit} ${withCommas(first + Math.max(Number(line), 1) - 1)}`
    return new ToonsmithError({
      code: 'BAD_FILTER',
      problem: `The jq filter ${JSON.stringify(this.flags.jq)} failed${place}: ${fault}`,
      expected: 'a filter for one record',
      hint: "For example: --each --jq 'select(.id > 5) | .id'. A ? after a step passes over records that lack it.",
    })
  }
}

/** What a filter wrote with `debug` or `stderr` belongs on our standard error. */
export function passOnDebugging({ said, fault }: JqAnswer): void {
  if (said !== '' && fault === undefined) standard('stderr').write(`${said}\n`)
}
