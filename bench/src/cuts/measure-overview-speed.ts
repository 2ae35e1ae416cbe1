import { readFileSync } from 'node:fs'
import { pack } from 'toonsmith/tools'
import { inRoot } from '../locations.js'
import { median } from '../statistics.js'

export interface OverviewSpeed {
  data: string
  kilobytes: number
  /** Of an overview, and of writing the same value whole. */
  milliseconds: number
  whole: number
}

export const OVERVIEW_BUDGET = 4000
const KILOBYTES = [80, 800]
const ROUNDS = 21

const vega = (name: string): unknown =>
  JSON.parse(readFileSync(inRoot(`node_modules/vega-datasets/data/${name}.json`), 'utf8'))

/** The two take turns, and the first rounds only warm them up. */
function medians(actions: (() => unknown)[]): number[] {
  const times = actions.map((): number[] => [])
  for (let round = -ROUNDS; round < ROUNDS; round++) {
    for (const [at, action] of actions.entries()) {
      const start = performance.now()
      action()
      if (round >= 0) times[at].push(performance.now() - start)
    }
  }
  return times.map(median)
}

export function measureOverviewSpeed(): OverviewSpeed[] {
  const lists: Record<string, unknown[]> = {
    earthquakes: Object(vega('earthquakes')).features,
    football: vega('football') as unknown[],
    movies: vega('movies') as unknown[],
  }
  return Object.entries(lists).flatMap(([data, records]) =>
    KILOBYTES.map((kilobytes) => {
      const value = records.slice(0, (records.length * kilobytes * 1000) / JSON.stringify(records).length)
      const [milliseconds, whole] = medians([
        () => pack(value, { maxTokens: OVERVIEW_BUDGET, keep: 'overview' }),
        () => pack(value),
      ])
      return { data, kilobytes, milliseconds, whole }
    }),
  )
}
