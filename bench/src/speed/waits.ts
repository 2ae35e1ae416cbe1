import { countTokens } from 'toonsmith/tokens'
import { pack } from 'toonsmith/tools'
import { runNode } from '../child-process.js'
import { loadShell } from '../corpus/shell-commands.js'
import { inRoot } from '../locations.js'
import { median } from '../statistics.js'
import { race } from './race.js'
import { earthquakes, flights, lockedPackages, movies, ofSize } from './real-records.js'

/** The time of `pack` over that of a yardstick, for data that comes as a value and as JSON text. */
export interface Wait {
  name: string
  asValue: number
  asText: number
}

/** What wrapping adds to a new server's start and first answer, over `node -e 0`. */
export interface FirstCall {
  clock: number
  processor: number
}

const RECORDS: Record<string, () => unknown[]> = {
  'flat records (movies)': movies,
  'numbers (flights)': flights,
  'nested records (earthquakes)': earthquakes,
  'hashes (a lock file)': lockedPackages,
  'long strings (commands and their output)': loadShell,
}

function waitsOn(characters: number, options: object, yardstick: (text: string) => unknown): Wait[] {
  return Object.entries(RECORDS).map(([name, records]) => {
    const text = JSON.stringify(ofSize(records(), characters))
    const value = JSON.parse(text)
    const times = race(
      { yardstick: () => yardstick(text), value: () => pack(value, options), text: () => pack(text, options) },
      9,
      150,
    )
    return { name, asValue: times.value / times.yardstick, asText: times.text / times.yardstick }
  })
}

export const measurePacking = (): Wait[] => waitsOn(55_000, {}, countTokens)
export const measureOverviews = (): Wait[] => waitsOn(4e6, { maxTokens: 4000, keep: 'overview' }, JSON.parse)

export function measureFirstCall(): FirstCall {
  const input = JSON.stringify(ofSize(earthquakes(), 30_000))
  const server = inRoot('bench/dist/run-first-call.js')
  const rounds = Array.from({ length: 15 }, () => {
    const [bare, wrapped]: FirstCall[] = [[], ['wrapped']].map((args) =>
      JSON.parse(runNode([server, ...args], { input }).stdout),
    )
    const node = runNode(['-e', '0']).seconds * 1000
    return { clock: (wrapped.clock - bare.clock) / node, processor: (wrapped.processor - bare.processor) / node }
  })
  return {
    clock: median(rounds.map(({ clock }) => clock)),
    processor: median(rounds.map(({ processor }) => processor)),
  }
}
