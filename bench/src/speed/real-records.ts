import { readFileSync } from 'node:fs'
import { inRoot } from '../locations.js'

const read = (path: string): unknown => JSON.parse(readFileSync(inRoot(path), 'utf8'))
const vega = (name: string): unknown => read(`node_modules/vega-datasets/data/${name}.json`)

export const airports = (): unknown[] => read('bench/corpus/sqlite-airports.json') as unknown[]
export const movies = (): unknown[] => vega('movies') as unknown[]
export const flights = (): unknown[] => vega('flights-200k') as unknown[]
export const earthquakes = (): unknown[] => Object(vega('earthquakes')).features
export const lockedPackages = (): unknown[] => Object.values(Object(read('package-lock.json')).packages)

/** The first records that come to so many characters of JSON, repeated if there are too few. */
export function ofSize(records: unknown[], characters: number): unknown[] {
  const taken: unknown[] = []
  for (let size = 0; size < characters; size += JSON.stringify(taken.at(-1)).length + 1)
    taken.push(records[taken.length % records.length])
  return taken
}
