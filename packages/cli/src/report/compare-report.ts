import { withCommas } from 'toonsmith/private'
import type { Comparison, FormatCost } from 'toonsmith/tokens'
import { textTable } from '../io/text-table.js'
import type { Block, Report } from './document.js'
import { dotPlot, sparkDot } from './dot-plot.js'

export interface FileComparison extends Comparison {
  name: string
}

function columnsFor({ formats }: Comparison): string[] {
  return [
    'format',
    'tokens',
    'per record',
    'to compact JSON',
    'reads back equal',
    ...(formats[0].cost === undefined ? [] : ['cost per 1,000 calls']),
  ]
}

function cellsOf({ format, tokens, tokensPerRecord, ratio, roundTrip, cost }: FormatCost): string[] {
  const price = cost === undefined ? [] : [(cost * 1000).toFixed(2)]
  return [
    format,
    withCommas(tokens),
    tokensPerRecord?.toFixed(1) ?? '-',
    ratio.toFixed(2),
    roundTrip ? 'yes' : 'no',
    ...price,
  ]
}

function remarks({ costliestFields, skipped }: Comparison): string[] {
  const fields = costliestFields.map(
    ({ path, tokens, share }) => `${path} (${withCommas(tokens)} tokens, ${Math.round(share * 100)}%)`,
  )
  return [
    ...(fields.length > 0 ? [`Costliest fields: ${fields.join(', ')}`] : []),
    ...skipped.map(({ format, reason }) => `No ${format}. ${reason}.`),
  ]
}

export function describeComparison(file: FileComparison, tokenizer: string): string {
  const records = file.records === null ? '' : `${withCommas(file.records)} records, `
  const table = textTable([columnsFor(file), ...file.formats.map(cellsOf)])
  return [`${file.name} (${records}${tokenizer})`, table, ...remarks(file), file.recommendation].join('\n')
}

export function compareReport(files: FileComparison[], tokenizer: string): Report {
  const costIn = (file: Comparison, name: string): FormatCost | undefined =>
    file.formats.find(({ format }) => format === name)
  const total = (pick: (file: Comparison) => string): number =>
    files.reduce((sum, file) => sum + (costIn(file, pick(file))?.tokens ?? 0), 0)
  const [baseline, best] = [total(() => 'json-compact'), total((file) => file.best)]
  const most = files.flatMap(({ formats }) => formats).reduce((highest, { ratio }) => Math.max(highest, ratio), 1)
  const [winner, ...others] = new Set(files.map((file) => file.best))
  const subject = others.length === 0 ? winner : 'the best format for each file'
  const rows = files[0].formats
    .filter(({ format }) => files.every((file) => costIn(file, format)))
    .map(({ format }) => ({
      label: files.every((file) => costIn(file, format)?.roundTrip) ? format : `${format} (lossy)`,
      value: total(() => format) / baseline,
      ours: others.length === 0 && format === winner,
    }))
  const sections = files.flatMap((file): Block[] => [
    { heading: file.name },
    { text: file.recommendation },
    {
      columns: columnsFor(file),
      rows: file.formats.map((cost) =>
        cellsOf(cost).map((text, at) =>
          at === 3 ? { text, graphic: sparkDot(cost.ratio, most, cost.format === file.best) } : text,
        ),
      ),
    },
    ...remarks(file).map((text) => ({ text, aside: true })),
  ])
  return {
    title:
      best < baseline
        ? `With ${subject}, this data takes ${Math.round(100 * (1 - best / baseline))}% fewer tokens than compact JSON`
        : 'Nothing beats compact JSON on this data',
    blocks: [
      {
        text: `${withCommas(best)} tokens against ${withCommas(baseline)}, counted with ${tokenizer}. Only a format that read back equal is recommended.`,
      },
      {
        charts: [
          dotPlot({
            name: 'formats',
            caption: 'Tokens as a share of compact JSON, all files together',
            rows,
            baseline: 'compact JSON',
          }),
        ],
      },
      ...sections,
    ],
  }
}
