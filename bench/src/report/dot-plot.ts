import { scaleLinear, scaleLog } from 'd3-scale'
import { across, type Chart, label, rule } from '../../../packages/cli/src/report/chart.js'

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
  /** The end of the axis, so that small multiples share one. Ticks beyond it are counted at the edge. */
  most?: number
  print?: (value: number) => string
}

const ROW = 20
const TOP = 30
const CHARACTER_WIDTH = 6.8
const VALUE_WIDTH = 38

/** From zero to the first round number that covers `most`. */
function linearTicks(_least: number, most: number): number[] {
  return scaleLinear().domain([0, most]).nice(3).ticks(3)
}

/** Ones and threes, from the last at or below `least` to the first at or above `most`. */
function logTicks(least: number, most: number): number[] {
  const ticks = scaleLog()
    .domain([least / 10, most * 10])
    .ticks(20)
    .filter((tick) => /^0?\.?0*[13]0*$/.test(`${tick}`))
  return ticks.slice(
    ticks.findLastIndex((tick) => tick <= least),
    ticks.findIndex((tick) => tick >= most) + 1,
  )
}

/** A dot plot of the rows in the order given, with each value written beside its label so that no mark ever hides a number. */
export function dotPlot(plot: DotPlot): Chart {
  const { name, caption, rows, baseline, other, log } = plot
  const all = rows.flatMap((row) => [row.value, row.other ?? row.value])
  const range = [3, rows.some(({ spread }) => spread) ? 86 : 96]
  const ticks = (log ? logTicks : linearTicks)(Math.min(1, ...all), plot.most ?? Math.max(1, ...all))
  const most = ticks[ticks.length - 1]
  const scale = (log ? scaleLog() : scaleLinear()).domain([ticks[0], most]).range(range)
  const bottom = TOP + (rows.length - 0.5) * ROW
  const anchor = scale(1) > 75 ? 'end' : scale(1) < 25 ? 'start' : 'middle'
  const body = [
    rule(scale(1), TOP - 12, scale(1), bottom),
    label(scale(1), TOP - 17, baseline, `text-anchor="${anchor}" class="quiet"`),
    other === undefined ? '' : label(100, TOP - 17, `○ ${other}`, 'text-anchor="end" class="quiet"'),
    ...rows.map((row, at) => drawRow(row, TOP + at * ROW, scale, { ...plot, most })),
    ...ticks.map((tick) => label(scale(tick), bottom + 16, `${tick}`, 'text-anchor="middle" class="quiet"')),
  ]
  const gutter = Math.ceil(Math.max(...rows.map((row) => row.label.length)) * CHARACTER_WIDTH) + VALUE_WIDTH
  return { name, caption, gutter, height: bottom + 22, body: body.join('') }
}

function drawRow(row: DotRow, y: number, x: (value: number) => number, { most = 1, print }: DotPlot): string {
  const kind = row.ours ? 'ours' : ''
  const dot = (value: number, style: string): string =>
    `<circle cx="${across(x(value))}" cy="${y}" r="3.5" class="${style}"/>`
  const within = row.spread?.filter((value) => value <= most) ?? []
  const beyond = (row.spread?.length ?? 0) - within.length
  return [
    label(0, y + 4, row.label, `dx="-${VALUE_WIDTH}" text-anchor="end" class="${kind}"`),
    label(0, y + 4, print?.(row.value) ?? row.value.toFixed(2), `dx="-2" text-anchor="end" class="${kind || 'quiet'}"`),
    row.spread ? '' : rule(3, y, x(Math.max(row.value, row.other ?? 0)), y, 'faint'),
    ...within.map((value) => rule(x(value), y - 4, x(value), y + 4, 'tick')),
    beyond > 0 ? label(x(most), y + 4, `+${beyond}`, 'dx="5" class="quiet"') : '',
    row.other === undefined ? '' : dot(row.other, 'hollow'),
    dot(row.value, kind),
  ].join('')
}
