import { closeSync, openSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { runNode, runTimed } from '../child-process.js'
import { COMMAND } from '../locations.js'
import { median } from '../statistics.js'
import { inTemporaryFolder } from '../temporary-folder.js'
import { tableRows } from './workloads.js'

/** Seconds for one conversion, by program. One that is not on the PATH is absent. */
export type StreamTimes = Record<string, number>

export interface StreamSpeed {
  megabytes: number
  toCsv: StreamTimes
  toJsonl: StreamTimes
}

const ROWS = 510_000
const ROUNDS = 3

export function measureStreams(): Promise<StreamSpeed> {
  return inTemporaryFolder((folder) => {
    const [jsonl, csv, out] = ['a.jsonl', 'a.csv', 'out'].map((name) => join(folder, name))
    writeFileSync(
      jsonl,
      tableRows(ROWS)
        .map((row) => `${JSON.stringify(row)}\n`)
        .join(''),
    )
    runNode([COMMAND, jsonl, '-o', csv])
    const time = ([program, ...args]: string[]): number => {
      const output = openSync(out, 'w')
      const { seconds, status, stderr } = runTimed(program, args, { stdio: ['ignore', output, 'pipe'] })
      closeSync(output)
      if (status !== 0) throw new Error(`${program} failed: ${stderr}`)
      return seconds
    }
    const inTurns = (commands: Record<string, string[]>): StreamTimes => {
      const found = Object.entries(commands).filter(([, [program]]) => runTimed(program, ['--version']).status === 0)
      const rounds = Array.from({ length: ROUNDS }, () => found.map(([, command]) => time(command)))
      return Object.fromEntries(found.map(([name], at) => [name, median(rounds.map((round) => round[at]))]))
    }
    const ours = [process.execPath, COMMAND]
    return {
      megabytes: statSync(jsonl).size / 1e6,
      toCsv: inTurns({
        toonsmith: [...ours, jsonl, '--to', 'csv'],
        Miller: ['mlr', '--ijsonl', '--ocsv', 'cat', jsonl],
        jq: ['jq', '-r', '[.[]] | @csv', jsonl],
      }),
      toJsonl: inTurns({
        toonsmith: [...ours, csv, '--to', 'jsonl'],
        Miller: ['mlr', '--icsv', '--ojsonl', 'cat', csv],
      }),
    }
  })
}
