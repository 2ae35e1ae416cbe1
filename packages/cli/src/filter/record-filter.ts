import { ToonsmithError } from 'toonsmith'
import { JqProcess } from 'toonsmith/adapters'
import { withCommas } from 'toonsmith/private'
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

/** `halt` would end only its own block, so it says that it was called. */
const HALTED = 'toonsmith: halted'
const TELLING_OF_HALT = `def _halt: halt; def halt: ("${HALTED}" | stderr | empty), _halt; `

/** Runs the filter of `--each` on one block after another, in a process that stays. */
export class RecordFilter {
  private readonly jq: JqProcess

  constructor(private readonly flags: FilterFlags) {
    this.jq = new JqProcess({ timeout: flags.jqTimeout })
  }

  /** `lines` has the outputs of the other records too, if one of them failed. */
  async run(block: Block): Promise<{ lines: Buffer; failure?: Error; hasHalted: boolean }> {
    const answer = await this.jq.run(
      block.json,
      WITHOUT_INPUTS + TELLING_OF_HALT + this.flags.jq,
      optionsForJq(this.flags),
    )
    const hasHalted = answer.said.endsWith(HALTED)
    passOnDebugging({ ...answer, said: hasHalted ? answer.said.slice(0, -HALTED.length).trimEnd() : answer.said })
    const lines = withLastLineEnd(answer.output)
    return { lines, hasHalted, failure: answer.fault === undefined ? undefined : this.failureOf(answer, block) }
  }

  close(): void {
    this.jq.close()
  }

  private failureOf({ said, fault }: JqAnswer, { first, unit }: Block): Error {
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
