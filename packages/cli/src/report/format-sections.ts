import { withCommas } from 'toonsmith/private'
import type { Comparison } from 'toonsmith/tokens'
import type { CountedFile } from '../survey/survey-file.js'
import type { Block } from './document.js'
import { money, percent } from './savings.js'

type DataFile = CountedFile & Comparison

interface Total {
  format: string
  /** One for each file that the format can hold. */
  costs: FormatCost[]
  tokens: number
  /** The tokens of the same files in these two. */
  json: number
  dense: number
}

type FormatCost = Comparison['formats'][number]

const isData = (file: CountedFile): file is DataFile => file.formats !== undefined
const costIn = ({ formats }: Comparison, name: string): FormatCost | undefined =>
  formats.find(({ format }) => format === name)
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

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
    percent(share),
  ])
  return [
    { heading: 'Costliest fields, as they would be written' },
    { columns: ['field', 'tokens', 'of its file'], rows },
    { text: 'One may lie inside another. Each is a path for toonsmith pack --omit.', aside: true },
  ]
}

/** Each format's cost on the same files. One that cannot hold them all is set apart, beside dense on those that it can. */
export function formatSections(files: CountedFile[], brief: boolean): Block[] {
  const data = files.filter(isData)
  if (data.length === 0) return []
  const totals = [...new Set(data.flatMap(({ formats }) => formats.map(({ format }) => format)))]
    .map((format) => totalOf(format, data))
    .sort((a, b) => a.tokens / a.json - b.tokens / b.json)
  const [only] = data.length === 1 ? data : []
  const hasPrice = data[0].formats[0].cost !== undefined
  const nameOf = ({ format, costs }: Total): string => (costs.some(({ listOnly }) => listOnly) ? `${format}*` : format)
  const equalIn = ({ costs }: Total): string => {
    const equal = costs.filter(({ roundTrip }) => roundTrip).length
    return equal === costs.length ? 'yes' : equal === 0 ? 'no' : `for ${withCommas(equal)}`
  }
  const rows = totals
    .filter(({ costs }) => costs.length === data.length)
    .map((total) => [
      nameOf(total),
      withCommas(total.tokens),
      percent(1 - total.tokens / total.json),
      equalIn(total),
      ...(hasPrice ? [money(1000 * sum(total.costs.map(({ cost }) => cost ?? 0)))] : []),
    ])
  const partial = totals
    .filter(({ costs }) => costs.length < data.length)
    .map((total) => [
      nameOf(total),
      withCommas(total.costs.length),
      withCommas(total.tokens),
      withCommas(total.dense),
      equalIn(total),
    ])
  const price = hasPrice ? [only ? 'cost per 1,000 calls' : 'cost, sent 1,000 times'] : []
  return [
    {
      heading: only ? `Every format, on ${only.name}` : `Every format, on the ${withCommas(data.length)} files of data`,
    },
    { columns: ['format', 'tokens', 'saves on compact JSON', 'reads back equal', ...price], rows },
    ...(partial.length === 0
      ? []
      : [
          { text: 'These hold only some of the files, so each stands beside dense on the same ones.' },
          { columns: ['format', 'files', 'tokens', 'in dense', 'reads back equal'], rows: partial },
        ]),
    ...remarks(data).map((text) => ({ text, aside: true })),
    ...(brief || only ? [] : fileByFormat(data)),
  ]
}

function totalOf(format: string, data: DataFile[]): Total {
  const holders = data.filter((file) => costIn(file, format))
  const tokensAs = (name: string): number => sum(holders.map((file) => costIn(file, name)?.tokens ?? 0))
  const costs = holders.flatMap((file) => costIn(file, format) ?? [])
  return { format, costs, tokens: tokensAs(format), json: tokensAs('json-compact'), dense: tokensAs('dense') }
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

function fileByFormat(data: DataFile[]): Block[] {
  const others = ['dense', 'toon', 'csv', 'yaml', 'lines'].filter((format) => data.some((file) => costIn(file, format)))
  const cell = (cost: FormatCost | undefined): string =>
    cost ? `${cost.roundTrip ? '' : '≠'}${percent(1 - cost.ratio)}` : ''
  return [
    { heading: 'What each format saves on compact JSON, file by file' },
    {
      columns: ['file', ...others],
      rows: data.map((file) => [file.name, ...others.map((format) => cell(costIn(file, format)))]),
    },
    { text: 'Below zero, it costs more. ≠ does not read back equal.', aside: true },
  ]
}
