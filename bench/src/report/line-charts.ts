import { scaleLinear, scaleLog } from 'd3-scale'
import { across, type Chart, label, rule } from '../../../packages/cli/src/report/chart.js'

export interface Series {
  name: string
  ours: boolean
  values: number[]
}

const HEIGHT = 230
const LINE = 13

/** Lines over a log axis, from a zero baseline, each labelled at its end. */
export function growthChart(name: string, caption: string, counts: number[], series: Series[]): Chart {
  const x = scaleLog([counts[0], counts[counts.length - 1]], [8, 64])
  const y = scaleLinear([0, Math.max(...series.flatMap(({ values }) => values))], [HEIGHT - 24, 10])
  let lastLabel = Number.NEGATIVE_INFINITY
  const lines = series
    .map((each) => ({ ...each, last: each.values[each.values.length - 1] }))
    .sort((a, b) => b.last - a.last)
    .map(({ name: text, ours, values, last }) => {
      lastLabel = Math.max(y(last) + 4, lastLabel + LINE)
      const kind = ours ? 'ours' : ''
      const segments = values
        .slice(1)
        .map((value, at) => rule(x(counts[at]), y(values[at]), x(counts[at + 1]), y(value), kind))
      return segments.join('') + label(65.5, lastLabel, `${last.toFixed(0)} ${text}`, `class="${kind}"`)
    })
  const axes = [
    ...y.ticks(4).map((tick) => label(6, y(tick) + 4, `${tick}`, 'text-anchor="end" class="quiet"')),
    ...counts
      .filter((count) => /^10*$/.test(`${count}`))
      .map((count) => label(x(count), HEIGHT - 6, count.toLocaleString('en-US'), 'text-anchor="middle" class="quiet"')),
    rule(8, y(0), 64, y(0), 'faint'),
  ]
  return { name, caption, gutter: 0, height: HEIGHT, body: [...axes, ...lines].join('') }
}

/** A word-sized line from a zero baseline, for a table's cell. */
export function sparkline(values: number[], most = Math.max(...values), ours = true): string {
  const x = scaleLinear([0, values.length - 1], [2, 92])
  const y = scaleLinear([0, most], [15, 1])
  const segments = values
    .slice(1)
    .map((value, at) => rule(x(at), y(values[at]), x(at + 1), y(value), ours ? 'ours' : ''))
  return `<svg width="80" height="16" aria-hidden="true">${rule(2, 15, 92, 15, 'faint')}${segments.join('')}</svg> `
}

/** A difference and its interval beside a tick at zero, for a table's cell. */
export function sparkInterval({ value, interval }: { value: number; interval: number[] }, domain: number[]): string {
  const x = scaleLinear(domain, [4, 92])
  const marks = rule(x(0), 0, x(0), 12) + rule(x(interval[0]), 6, x(interval[1]), 6, 'ours')
  return `<svg width="120" height="12" aria-hidden="true">${marks}<circle cx="${across(x(value))}" cy="6" r="2.5" class="ours"/></svg>`
}
