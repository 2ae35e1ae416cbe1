import type { Block } from '../../../packages/cli/src/report/document.js'
import type { EachSpeed } from '../pipelines/each-speed.js'
import type { ManualScore } from '../pipelines/jq-manual.js'
import type { Scored, Verdict } from '../pipelines/score-tables.js'
import { times, whole } from './figures.js'

type Tally = Record<Verdict, number>

export interface PipelineResults {
  tables?: { tables: Tally; others: Tally; wrong: string[] }
  manual?: ManualScore
  each?: EachSpeed & { machine: string }
}

export function tallyTables(scored: Scored[]): PipelineResults['tables'] {
  const tally = (isTable: boolean): Tally => {
    const count = (verdict: Verdict): number =>
      scored.filter((each) => each.isTable === isTable && each.verdict === verdict).length
    return { correct: count('correct'), wrong: count('wrong'), refused: count('refused') }
  }
  return {
    tables: tally(true),
    others: tally(false),
    wrong: scored.filter(({ verdict }) => verdict === 'wrong').map(({ file }) => file),
  }
}

export function pipelineSections({ tables, manual, each }: PipelineResults): Block[] {
  const blocks: Block[] = [{ heading: 'In a pipeline' }]
  if (each) {
    const { toonsmith, jq } = each.seconds
    blocks.push({
      text: `On ${whole(each.megabytes)} MB of JSONL, --each takes ${times(toonsmith / jq)} the time of ${each.jqVersion} (${whole(toonsmith)} against ${whole(jq)} seconds), and prints the same lines. It uses two cores where jq uses one. The command and its two jq processes together peak at ${whole(each.peakMegabytes)} MB. The filter is ${each.filter}; the machine, ${each.machine}.`,
    })
  }
  if (manual) {
    blocks.push({
      text: `Of the ${manual.examples} examples in the manual of jq 1.8.2, ${manual.examples - manual.different.length} give the manual's result through --jq. These differ: ${manual.different.join('; ')}.`,
    })
  }
  if (tables) {
    const row = (name: string, { correct, wrong, refused }: Tally): string[] => [
      name,
      ...[correct, wrong, refused].map(
        (count) => `${count} (${Math.round((100 * count) / (correct + wrong + refused))}%)`,
      ),
    ]
    blocks.push(
      {
        columns: ["--from table, on jc's test files", 'as jc reads it', 'otherwise', 'refused'],
        rows: [
          row('programs that print a table under a header', tables.tables),
          row('all other programs', tables.others),
        ],
      },
      {
        text: `The files are those of jc 1.22.5 (Kelly Brazil, MIT) whose expected result is a list of records, and the reader was developed with them in view. Cells are compared in the columns whose names jc keeps. Read otherwise than by jc: ${tables.wrong.join(', ')}.`,
        aside: true,
      },
    )
  }
  return [
    ...blocks,
    {
      text: 'npm run bench:pipelines -- --each --jq SOURCE --jc SOURCE, with the source of each project unpacked.',
      aside: true,
    },
  ]
}
