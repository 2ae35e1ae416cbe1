import type { Block, Cell } from '../../../packages/cli/src/report/document.js'
import {
  blindShare,
  kindDifferenceTables,
  kindTables,
  percentRight,
  type Score,
  scoresOf,
  scoreTable,
} from '../exam/scores.js'
import type { Sitting } from '../exam/sittings.js'
import { details } from './details.js'
import { sparkInterval } from './line-charts.js'

/** Such as "Claude got 99% right in dense against 100% in JSON, and 98% in folded against 99% in plain text". */
export function accuracyFinding({ model, marks, headline: [forData, forText] }: Sitting): string {
  const scores = scoresOf(marks)
  const [data, json, folded, text] = [forData, 'compact JSON', forText, 'plain text'].map((name) =>
    percentRight(scores.find(({ format }) => format === name) as Score),
  )
  return `${model} got ${data} right in ${forData} against ${json} in JSON, and ${folded} in ${forText} against ${text} in plain text`
}

export function accuracySections(sittings: Sitting[]): Block[] {
  const bounds = sittings.flatMap(({ marks }) =>
    scoresOf(marks).flatMap(({ difference }) => difference?.interval ?? []),
  )
  const domain = [Math.min(0, ...bounds), Math.max(0, ...bounds)]
  return [
    { heading: 'Reading accuracy' },
    {
      text: 'Every format is asked the same questions about the documents and commands above, with computed answers. Questions on text ask only for what folding has changed. The papers and answers are in bench/exam, and the full report has each format and kind of question.',
    },
    ...sittings.flatMap((sitting) => sittingBlocks(sitting, domain)),
    ...details({
      text: "Points gained are against compact JSON or plain text. The difference is paired, question by question, and its interval is Newcombe's. It takes questions as independent, although those on one document are not, so it is somewhat too narrow. Noticing a cut is left out of the totals. Plain dense has no defaults and no patterns. In dense, a usual value is mostly a default, a pattern a string built from another cell, an absent key an empty cell, and deep values and inner keys are named only in the header.",
      aside: true,
    }),
  ]
}

function sittingBlocks(sitting: Sitting, domain: number[]): Block[] {
  const scores = scoresOf(sitting.marks)
  const blind = (format: string): string => `${Math.round(100 * blindShare(sitting.marks, format))}%`
  const [columns, ...rows] = scoreTable(sitting.marks)
  const withGraphic = (row: string[], { difference }: Score): Cell[] =>
    row.map((text, at) =>
      difference && at === row.length - 1 ? { text, graphic: sparkInterval(difference, domain) } : text,
    )
  return [
    {
      text: `${accuracyFinding(sitting)}. Always giving the commonest answer of a kind would get ${blind('compact JSON')} on data and ${blind('plain text')} on text. ${sitting.verdict}`,
    },
    { text: sitting.method, aside: true },
    ...details(
      { columns: [sitting.model, ...columns.slice(1)], rows: rows.map((row, at) => withGraphic(row, scores[at])) },
      ...[...kindTables(sitting.marks), ...kindDifferenceTables(sitting.marks)].map(([heads, ...kinds]) => ({
        columns: heads,
        rows: kinds,
      })),
    ),
  ]
}
