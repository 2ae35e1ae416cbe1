import { scaleLinear, scaleLog } from 'd3-scale'
import { across, type Chart, label, rule } from './chart.js'
import { escapeMarkup } from './escape-markup.js'

export interface DotRow {
  label: string
  value: number
  /** Drawn in colour. */
  ours?: boolean
  /** Drawn as a ring: something to compare with. */
  other?: number
  /** Drawn as ticks: the values that `value` sums up. */
  spread?: number[]
}

export interface DotPlot {
  name: string
  caption: string
  rows: DotRow[]
  /** The line at 1, and what it stands for. */
  baseline: string
  /** What the rings are. */
  other?: string
  /** Ratios of speed go on a log scale; shares start at zero. */
  log?: boolean
  /** The end of the axis, so that small multiples share one. */
  most?: number
  /** The share of the width that labels take, in percent. */
  labelWidth?: number
  print?: (value: number) => string
}

const ROW = 20
const TOP = 30
const LONGEST_LABEL = 26

/** A sorted dot plot, with each value written beside its label so that no mark ever hides a number. */
export function dotPlot({
  name,
  caption,
  rows,
  baseline,
  other,
  log,
  most,
  labelWidth = 46,
  print = (value) => value.toFixed(2),
}: DotPlot): Chart {
  const all = rows.flatMap((row) => [row.value, row.other ?? row.value, ...(row.spread ?? [])])
  const highest = most ?? all.reduce((a, b) => Math.max(a, b), 1)
  const scale = log
    ? scaleLog([Math.min(1, ...all), highest], [labelWidth + 2, 97])
    : scaleLinear([0, highest], [labelWidth + 2, 97])
  const bottom = TOP + (rows.length - 0.5) * ROW
  const ticks = log ? scale.ticks().filter((tick) => /^0?\.?0*[13]0*$/.test(`${tick}`)) : scale.ticks(3)
  const marks = rows
    .toSorted((a, b) => (log ? b.value - a.value : a.value - b.value))
    .map((row, at) => {
      const y = TOP + at * ROW
      const kind = row.ours ? 'ours' : ''
      const short = row.label.length > LONGEST_LABEL ? `…${row.label.slice(1 - LONGEST_LABEL)}` : row.label
      const dot = (value: number, style: string): string =>
        `<circle cx="${across(scale(value))}" cy="${y}" r="3.5" class="${style}"/>`
      return [
        `<g><title>${escapeMarkup(row.label)}</title>`,
        label(labelWidth, y + 4, short, `dx="-36" text-anchor="end" class="${kind}"`),
        label(labelWidth, y + 4, print(row.value), `text-anchor="end" class="${kind || 'quiet'}"`),
        row.spread ? '' : rule(labelWidth + 2, y, scale(Math.max(row.value, row.other ?? 0)), y, 'faint'),
        ...(row.spread ?? []).map((value) => rule(scale(value), y - 4, scale(value), y + 4, 'tick')),
        row.other === undefined ? '' : dot(row.other, 'hollow'),
        `${dot(row.value, kind)}</g>`,
      ].join('')
    })
  const anchor = scale(1) > 85 ? 'end' : scale(1) < labelWidth + 12 ? 'start' : 'middle'
  const body = [
    rule(scale(1), TOP - 12, scale(1), bottom),
    label(scale(1), TOP - 17, baseline, `text-anchor="${anchor}" class="quiet"`),
    other === undefined ? '' : label(labelWidth, TOP - 17, `○ ${other}`, 'text-anchor="end" class="quiet"'),
    ...marks,
    ...ticks.map((tick) => label(scale(tick), bottom + 16, `${tick}`, 'text-anchor="middle" class="quiet"')),
  ]
  return { name, caption, height: bottom + 22, body: body.join('') }
}

/** A dot on a short axis from 0 to `most`, with a tick at 1, for a table's cell. */
export function sparkDot(value: number, most: number, ours: boolean): string {
  const x = scaleLinear([0, most], [4, 92])
  const marks = `${rule(4, 6, x(value), 6, 'faint')}${rule(x(1), 0, x(1), 12)}<circle cx="${across(x(value))}" cy="6" r="3" class="${ours ? 'ours' : ''}"/>`
  return `<svg width="96" height="12" aria-hidden="true">${marks}</svg> `
}
