import type { Block } from '../../../packages/cli/src/report/document.js'
import { percent } from '../../../packages/cli/src/report/savings.js'
import { sparkDot } from '../../../packages/cli/src/report/spark-dot.js'
import { geometricMean, median } from '../statistics.js'
import { COMPACT_JSON, CONTENDERS, DENSE } from '../tokens/contenders.js'
import { type DocumentTokens, MAIN_TOKENIZER, type TokenResults } from '../tokens/measure-tokens.js'
import { details } from './details.js'
import { dotPlot } from './dot-plot.js'
import { whole } from './figures.js'
import { growthChart, sparkline } from './line-charts.js'

const FORMATS = CONTENDERS.map(({ name }) => name).filter((name) => name !== COMPACT_JSON.name)
const RIVALS = ['TRON', 'GCF', 'TOON']
const CLAIMED: Record<string, string | undefined> = {
  XML: '70',
  'indented XML': '70',
  'compact JSON': '50',
  'indented JSON': '50',
  JSONL: '50',
  lines: '25',
}

const share = ({ tokens }: DocumentTokens, format: string, tokenizer = MAIN_TOKENIZER): number =>
  tokens[tokenizer][format] / tokens[tokenizer][COMPACT_JSON.name]
const mean = (documents: DocumentTokens[], format: string, tokenizer?: string): number =>
  geometricMean(documents.map((each) => share(each, format, tokenizer)))

export const denseSaving = ({ documents }: TokenResults): number => 1 - mean(documents, DENSE.name)

export function tokenFinding(results: TokenResults): string {
  return `Dense needs ${percent(denseSaving(results))} fewer tokens than compact JSON, and standard TOON ${percent(1 - mean(results.documents, 'TOON'))} fewer`
}

export function tokenSections({ documents, legend }: TokenResults): Block[] {
  const byDense = documents.toSorted((a, b) => share(a, DENSE.name) - share(b, DENSE.name))
  const dearer = byDense.filter((each) => share(each, DENSE.name) > 1).map(({ name }) => name)
  const bestRival = (each: DocumentTokens): number => Math.min(...RIVALS.map((rival) => share(each, rival)))
  const tokenizers = Object.keys(legend)
  const most = Math.max(
    ...tokenizers.flatMap((tokenizer) => FORMATS.map((format) => mean(documents, format, tokenizer))),
  )
  const summary = FORMATS.map((label) => ({ label, value: mean(documents, label), ours: label === DENSE.name })).sort(
    (a, b) => a.value - b.value,
  )
  return [
    {
      text: `Measured on ${documents.length} real documents with ${MAIN_TOKENIZER}, always against compact JSON, which is 1: lower is better. Dense ranges from ${share(byDense[0], DENSE.name).toFixed(2)} to ${share(byDense[byDense.length - 1], DENSE.name).toFixed(2)}. It saves most on lists of records and next to nothing on prose or a single object. It costs more than JSON on ${dearer.length}${dearer.length > 0 ? ` (${dearer.join(', ')})` : ''}, where --to auto and pack would choose another format. TRON and GCF are two other notations made to save tokens: TRON is JSON that declares each object shape once, as a class, and GCF writes sections and tables with | between cells. They and TOON are written by their own packages, with default options. Legends are not counted; a whole one takes ${legend[MAIN_TOKENIZER]} tokens. The documents are credited in the full report.`,
    },
    {
      charts: [
        dotPlot({
          name: 'tokens',
          caption:
            "Tokens as a share of compact JSON's. Dot: geometric mean. Tick: a document. +n: documents beyond the axis.",
          baseline: 'compact JSON',
          most: 2,
          rows: summary.map((row) => ({ ...row, spread: documents.map((each) => share(each, row.label)) })),
        }),
      ],
    },
    ...details(
      { heading: "Each document, as a share of compact JSON's tokens" },
      {
        columns: ['document', 'compact JSON, tokens', 'dense', ...RIVALS],
        rows: byDense.map((each) => [
          each.name,
          whole(each.tokens[MAIN_TOKENIZER][COMPACT_JSON.name]),
          { text: share(each, DENSE.name).toFixed(2), graphic: sparkDot(share(each, DENSE.name), 1.4, true) },
          ...RIVALS.map((rival) => share(each, rival).toFixed(2) + (each.lossy.includes(rival) ? '*' : '')),
        ]),
      },
      { text: 'An asterisk marks a text that came back different.', aside: true },
    ),
    {
      text: `Against the best of the three rivals on each document, dense takes ${geometricMean(documents.map((each) => share(each, DENSE.name) / bestRival(each))).toFixed(2)} of the tokens. Every text was decoded by its own package. These many came back equal: ${FORMATS.map((format) => `${format} ${documents.filter(({ lossy }) => !lossy.includes(format)).length}`).join(', ')}. XML has no numbers or booleans, so it returns them as text.`,
      aside: true,
    },
    { heading: 'Other tokenizers' },
    {
      text: `A budget holds in the tokens of its tokenizer. Another model may count the same dense documents as so many times the tokens of ${MAIN_TOKENIZER}:`,
    },
    {
      columns: ['tokenizer', 'usually', 'at most', 'dense, as a share of compact JSON'],
      rows: tokenizers.slice(1).map((tokenizer) => {
        const ratios = documents.map(({ tokens }) => tokens[tokenizer][DENSE.name] / tokens[MAIN_TOKENIZER][DENSE.name])
        return [
          tokenizer,
          ...[median(ratios), Math.max(...ratios), mean(documents, DENSE.name, tokenizer)].map((ratio) =>
            ratio.toFixed(2),
          ),
        ]
      }),
    },
    ...details({
      charts: tokenizers.slice(1).map((tokenizer, at) =>
        dotPlot({
          name: `tokenizer-${at + 1}`,
          caption: tokenizer,
          baseline: 'compact JSON',
          most,
          rows: summary.map((row) => ({ ...row, value: mean(documents, row.label, tokenizer) })),
        }),
      ),
    }),
  ]
}

export function trackerSections({ tracker }: TokenResults): Block[] {
  const at = (count: number): Record<string, number> =>
    (tracker.find((each) => each.count === count) ?? tracker[0]).perIssue
  const valuesOf = (format: string): number[] => tracker.map(({ perIssue }) => perIssue[format])
  const formats = Object.keys(at(50)).sort((a, b) => at(50)[a] - at(50)[b])
  const most = Math.max(...formats.flatMap(valuesOf))
  const series = ['lines', 'dense', 'compact JSON', 'TOON', 'XML'].map((name) => ({
    name,
    ours: name === 'dense',
    values: valuesOf(name),
  }))
  const shareAt = (count: number): string => `${Math.round(100 * (at(count).lines / at(count)[COMPACT_JSON.name]))}%`
  return [
    { heading: 'The classic case: tracker issues (synthetic)' },
    {
      text: `Generated issues with an id, a state, labels, a title in English or Chinese, and an age. A rule of thumb for 50 of them is 70 tokens an issue in XML, 50 in JSON or JSONL and 25 in a positional line. Here XML takes ${whole(at(50).XML)}, compact JSON ${whole(at(50)[COMPACT_JSON.name])} and a line ${whole(at(50).lines)}. Against compact JSON, lines take ${shareAt(1)} of the tokens for one issue, ${shareAt(10)} for 10 and ${shareAt(1000)} for 1,000.`,
    },
    {
      charts: [
        growthChart(
          'tracker',
          'Tokens per issue, by the number of issues (synthetic)',
          tracker.map(({ count }) => count),
          series,
        ),
      ],
    },
    {
      columns: ['tokens per issue', 'rule of thumb', '1 issue', '50', '1,000'],
      rows: formats.map((format) => [
        format,
        CLAIMED[format] ?? '',
        at(1)[format].toFixed(1),
        at(50)[format].toFixed(1),
        { text: at(1000)[format].toFixed(1), graphic: sparkline(valuesOf(format), most, format === DENSE.name) },
      ]),
    },
  ]
}

export function sourceSections({ documents }: TokenResults): Block[] {
  return [
    { heading: 'The documents' },
    { columns: ['document', 'origin'], rows: documents.map(({ name, origin }) => [name, origin.replaceAll('`', '')]) },
  ]
}
