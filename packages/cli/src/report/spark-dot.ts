import { scaleLinear } from 'd3-scale'
import { across, rule } from './chart.js'

/** A dot on a short axis from 0 to `most`, with a tick at 1, for a table's cell. */
export function sparkDot(value: number, most: number, ours: boolean): string {
  const x = scaleLinear([0, most], [4, 92])
  const marks = `${rule(4, 6, x(value), 6, 'faint')}${rule(x(1), 0, x(1), 12)}<circle cx="${across(x(value))}" cy="6" r="3" class="${ours ? 'ours' : ''}"/>`
  return `<svg width="96" height="12" aria-hidden="true">${marks}</svg> `
}
