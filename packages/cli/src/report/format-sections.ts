import { withCommas } from 'toonsmith/private'
import type { Comparison, FormatCost } from 'toonsmith/tokens'
import type { CountedFile } from '../survey/survey-file.js'
import type { Block } from './document.js'
import { sparkDot } from './spark-dot.js'

type DataFile = CountedFile & Comparison

interface Total {
  format: string
  /** One for each file that the format can hold. */
  costs: FormatCost[]
  tokens: number
  ratio: number
}

const readsBack = ({ costs }: Total): boolean => costs.every(({ roundTrip }) => roundTrip)
const isData = (file: CountedFile): file is DataFile => file.formats !== undefined
const costIn = ({ formats }: Comparison, name: string): FormatCost | undefined =>
  formats.find(({ format }) => format === name)
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

export const money = (amount: number): string =>
  amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 })

/** What the fields cost, and nothing about which of them matter. */
export function fieldSections(files: CountedFile[], brief: boolean): Block[] {
  const data = files.filter(isData)
  const fields = data
    .flatMap(({ name, costliestFields }) => costliestFields.map((field) => ({ name, ...field })))
    .sort((a, b) => b.tokens - a.tokens)
    .filter(({ tokens }, _, [costliest]) => tokens * 100 >= costliest.tokens)
    .slice(0, brief ? 5 : 15)
  if (fields.length === 0) return []
  const rows = fields.map(({ name, path, tokens, share }) => [
    files.length > 1 ? `${name}: ${path}` : path,
    withCommas(tokens),
    `${Math.round(share * 100)}%`,
  ])
  return [
    { heading: 'Costliest fields, in the cheapest format' },
    { columns: ['field', 'tokens', 'share'], rows },
    { text: 'One may lie inside another. Each is a path for toonsmith pack --omit.', aside: true },
  ]
}

/** Each format's cost over all the data that it can hold. */
export function formatSections(files: CountedFile[], brief: boolean): Block[] {
  const data = files.filter(isData)
  if (data.length === 0) return []
  const totals = [...new Set(data.flatMap(({ formats }) => formats.map(({ format }) => format)))]
    .map((format) => totalOf(format, data))
    .sort(
      (a, b) => Number(b.costs.length === data.length) - Number(a.costs.length === data.length) || a.ratio - b.ratio,
    )
  const cheapest = totals.find((total) => total.costs.length === data.length && readsBack(total))
  const most = Math.max(...totals.map(({ ratio }) => ratio))
  const [only] = data.length === 1 ? data : []
  const hasPrice = data[0].formats[0].cost !== undefined
  const rows = totals.map(({ format, costs, tokens, ratio }) => {
    const equal = costs.filter(({ roundTrip }) => roundTrip).length
    return [
      costs.some(({ listOnly }) => listOnly) ? `${format}*` : format,
      withCommas(tokens),
      only ? (costs[0].tokensPerRecord?.toFixed(1) ?? '-') : withCommas(costs.length),
      { text: ratio.toFixed(2), graphic: sparkDot(ratio, most, format === cheapest?.format) },
      only ? (equal ? 'yes' : 'no') : withCommas(equal),
      ...(hasPrice ? [money(1000 * sum(costs.map(({ cost }) => cost ?? 0)))] : []),
    ]
  })
  const columns = ['format', 'tokens', only ? 'per record' : 'files', 'to compact JSON', 'reads back equal']
  return [
    {
      heading: only ? `Every format, on ${only.name}` : `Every format, on the ${withCommas(data.length)} files of data`,
    },
    { columns: [...columns, ...(hasPrice ? [only ? 'cost per 1,000 calls' : 'cost, sent 1,000 times'] : [])], rows },
    ...remarks(data).map((text) => ({ text, aside: true })),
    ...(brief || only
      ? []
      : fileByFormat(
          data,
          totals.map(({ format }) => format),
        )),
  ]
}

function totalOf(format: string, data: DataFile[]): Total {
  const holders = data.filter((file) => costIn(file, format))
  const tokensAs = (name: string): number => sum(holders.map((file) => costIn(file, name)?.tokens ?? 0))
  const costs = holders.flatMap((file) => costIn(file, format) ?? [])
  return { format, costs, tokens: tokensAs(format), ratio: tokensAs(format) / tokensAs('json-compact') }
}

function remarks(data: DataFile[]): string[] {
  const lists = data.flatMap(({ formats }) => formats.flatMap(({ listOnly }) => listOnly ?? []))
  const skipped = data.flatMap((file) => file.skipped)
  const scope = ({ length }: unknown[]): string => (data.length === 1 ? '' : ` for ${withCommas(length)} of the files`)
  const list = data.length === 1 ? `list at ${lists[0]}` : 'main list'
  return [
    ...(lists.length > 0 ? [`* Only the ${list}${scope(lists)}, without what wraps it.`] : []),
    ...[...new Set(skipped.map(({ format }) => format))].map((format) => {
      const some = skipped.filter((each) => each.format === format)
      return `No ${format}${scope(some)}. ${some[0].reason}.`
    }),
  ]
}

function fileByFormat(data: DataFile[], formats: string[]): Block[] {
  const others = formats.filter((format) => !/^(?:json-|input)/.test(format))
  const cell = (cost: FormatCost | undefined): string =>
    cost ? `${cost.roundTrip ? '' : '≠'}${cost.ratio.toFixed(2)}` : ''
  return [
    { heading: 'Each file of data, as a share of compact JSON' },
    {
      columns: ['file', ...others],
      rows: data.map((file) => [file.name, ...others.map((format) => cell(costIn(file, format)))]),
    },
    { text: '≠ does not read back equal.', aside: true },
  ]
}
