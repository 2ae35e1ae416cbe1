// Tables and YAML as people write them, and everyday filters for each.
import type { Random } from '../seeded-random.js'

/** One input and filter, and the command of a trusted tool that should give the same. */
export interface Case {
  format: 'csv' | 'yaml'
  input: string
  filter: string
  /** A table's reference is given a clean copy, since a dressed number is text to Miller too. */
  reference: { command: string[]; input: string }
}

const grouped = (number: number, locale: string): string => number.toLocaleString(locale, { minimumFractionDigits: 2 })

/** How a column spells its numbers. */
const DRESSES: ((number: number) => string)[] = [
  (number) => `${number}`,
  (number) => number.toFixed(2),
  (number) => `${number}`.replace(/^(-?)0\./, '$1.'),
  (number) => grouped(number, 'en-US'),
  (number) => grouped(number, 'de-DE'),
  (number) => grouped(number, 'fr-FR'),
  (number) => number.toLocaleString('de-DE'),
  (number) => number.toLocaleString('en-US'),
  (number) => (number < 0 ? `(${(-number).toFixed(2)})` : number.toFixed(2)),
  (number) => (number < 0 ? `${(-number).toFixed(2)}-` : number.toFixed(2)),
  (number) => number.toFixed(2).replace('-', '−'),
  (number) => number.toExponential(6).toUpperCase(),
  (number) => `${number}%`,
  (number) => `$${number.toFixed(2)}`,
]

/** Ours, and Miller's. */
const TABLE_FILTERS: [string, string[]][] = [
  ['map(select(.x > 12) | {k})', ['filter', 'is_not_empty($x) && $x > 12', 'then', 'cut', '-f', 'k']],
  [
    'map(select(.x)) | sort_by(.x) | map({k})',
    ['filter', 'is_not_empty($x)', 'then', 'sort', '-nf', 'x', 'then', 'cut', '-f', 'k'],
  ],
  ['[{x_sum: map(.x) | add}]', ['stats1', '-a', 'sum', '-f', 'x']],
  ['[{x_max: map(.x) | max}]', ['stats1', '-a', 'max', '-f', 'x']],
  ['map(select(.on) | {k})', ['filter', '$on == "true"', 'then', 'cut', '-f', 'k']],
  ['map({k, "2024", "2023"})', ['cut', '-o', '-f', 'k,2024,2023']],
]

export function tableCase(random: Random): Case {
  const dress = random.pick(DRESSES)
  const missing = random.pick(['', 'NA', 'n/a'])
  const flags = random.pick([
    ['true', 'false'],
    ['TRUE', 'FALSE'],
    ['True', 'False'],
  ])
  const [scale, step] = random.pick([
    [2, 0.25],
    [100, 0.25],
    [5000, 0.5],
    [5000, 100],
  ])
  const rows = Array.from({ length: 3 + random.below(6) }, (_, at) => ({
    key: `r${at}`,
    number:
      at > 1 && random.below(7) === 0
        ? undefined
        : Math.round(((random.below(1000) / 1000 - 0.2) * scale) / step) * step + 0,
    isOn: random.below(2) === 0,
  }))
  // Those who write a decimal comma part their cells with semicolons.
  const delimiter = /,\d\d?$/.test(dress(1.5)) ? ';' : random.pick([',', '\t'])
  const line = (cells: string[], mark: string): string =>
    `${cells.map((cell) => (cell.includes(mark) ? `"${cell}"` : cell)).join(mark)}\n`
  const header = ['k', 'x', 'on', '2024', '2023']
  const written = rows.map(({ key, number, isOn }) => [
    key,
    number === undefined ? missing : dress(number),
    flags[isOn ? 0 : 1],
    '1',
    '2',
  ])
  const clean = rows.map(({ key, number, isOn }) => [key, `${number ?? ''}`, `${isOn}`, '1', '2'])
  const [filter, verbs] = random.pick(TABLE_FILTERS)
  return {
    format: 'csv',
    input: [header, ...written].map((cells) => line(cells, delimiter)).join(''),
    filter,
    reference: {
      command: ['mlr', '--icsv', '--ojson', ...verbs],
      input: [header, ...clean].map((cells) => line(cells, ',')).join(''),
    },
  }
}

const SCALARS =
  `off "off" on no "no" yes 2.0 0.50 1.0e+3 3.10 "3.10" 0644 "0644" 2024-01-05 "2024-01-05" 1:30 12 ~ true web 1_000`.split(
    ' ',
  )
const YAML_FILTERS = [
  '.',
  '.prod',
  '.dev.a',
  'del(.dev)',
  '[.[]] | sort_by(.rank)',
  'map_values(select(.rank > 1))',
  '.prod.rank *= 2',
  '.dev.b = "off"',
  '{x: .prod.b, y: .dev.b}',
]

/** PyYAML reads YAML 1.1. A date is given a sign that no string here has. */
export const PYYAML = [
  'python3',
  '-c',
  'import json, sys, yaml; print(json.dumps(yaml.safe_load(sys.stdin), default=lambda date: f"@{date}"))',
]

export function yamlCase(random: Random): Case {
  const usual = [random.pick(SCALARS), random.pick(SCALARS)]
  const twin = (): string =>
    random.below(2) === 0
      ? random.pick(SCALARS)
      : random
          .pick(usual)
          .replace(/^"|"$/g, '')
          .replace(/.+/, random.pick(['$&', '"$&"']))
  const input = ['prod', 'dev']
    .map(
      (name, at) =>
        `${name}:\n  rank: ${random.pick(['2.0', '3', '1.50']).replace(/^\d/, `${2 - at}`)}\n  a: ${twin()}\n  b: ${twin()}\n`,
    )
    .join('')
  const filter = random.pick(YAML_FILTERS)
  return { format: 'yaml', input, filter, reference: { command: ['jq', filter], input } }
}
