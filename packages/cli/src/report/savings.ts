import { listNames, withCommas } from 'toonsmith/private'
import { savingOf, type TodayAndAfter } from '../survey/saving.js'
import { across, type Chart, label } from './chart.js'
import type { Block, Cell } from './document.js'

export const money = (amount: number): string =>
  amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: amount < 0.1 ? 4 : 2 })

export const percent = (share: number): string => `${Math.round(100 * share) + 0}%`

export function headline(total: TodayAndAfter): string {
  const saving = savingOf(total)
  return `${withCommas(total.today)} tokens today could be ${withCommas(total.after)}: ${percent(Math.abs(saving))} ${saving < 0 ? 'more' : 'fewer'}`
}

/** For the columns today, after and saves. */
export function savingCells(sum: TodayAndAfter): Cell[] {
  return [withCommas(sum.today), withCommas(sum.after), percent(savingOf(sum))]
}

const BAR_ROW = 34

/** A bar for each row, as long as its tokens today, of which the part that is saved is coloured. Labels stand above. */
export function savingBars(name: string, caption: string, rows: (TodayAndAfter & { label: string })[]): Chart {
  const most = Math.max(1, ...rows.map(({ today }) => today))
  const bar = (from: number, to: number, y: number, kind: string): string =>
    `<rect x="${across((100 * from) / most)}" y="${y}" width="${across((100 * Math.max(0, to - from)) / most)}" height="9" class="${kind}"/>`
  const body = rows.map((row, at) => {
    const y = at * BAR_ROW + 12
    const saves =
      row.today === row.after ? '' : label(100, y, `saves ${percent(savingOf(row))}`, 'text-anchor="end" class="ours"')
    return (
      label(0, y, shortened(row.label, 40)) +
      saves +
      bar(0, row.after, y + 5, 'stays') +
      bar(row.after, row.today, y + 5, 'ours')
    )
  })
  return { name, caption, gutter: 0, height: rows.length * BAR_ROW, body: body.join('') }
}

const shortened = (text: string, most: number): string =>
  text.length > most ? `…${text.slice(1 - most).toWellFormed()}` : text

/** Names files without the folder that they all share, which would only push the figures off a narrow screen. */
export function withoutSharedFolder(paths: string[]): (path: string) => string {
  const [first = ''] = paths
  let shared = first.slice(0, first.lastIndexOf('/') + 1)
  while (!paths.every((path) => path.startsWith(shared)))
    shared = shared.slice(0, shared.slice(0, -1).lastIndexOf('/') + 1)
  return (path) => path.slice(shared.length)
}

/** Each note once, after the names of the files that it is about. */
export function saidOnce(notes: string[][]): Block[] {
  const names = new Map<string, string[]>()
  for (const [name, note] of notes) {
    if (names.has(note)) names.get(note)?.push(name)
    else names.set(note, [name])
  }
  return [...names].map(([note, some]) => ({ text: `${listNames(some, 3)}: ${note}`, aside: true }))
}
