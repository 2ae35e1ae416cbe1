import { cpSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { runNode } from '../child-process.js'
import { loadShell } from '../corpus/shell-commands.js'
import { COMMAND, inRoot } from '../locations.js'
import { inTemporaryFolder } from '../temporary-folder.js'
import { race } from './race.js'
import { lockedPackages, movies } from './real-records.js'

const SIZE = 30_000

function commandLines(folder: string): Record<string, { args: string[]; input?: string }> {
  const small = inRoot('bench/corpus/npm-pack-files.json')
  const smallToon = join(folder, 'small.toon')
  writeFileSync(smallToon, runNode([COMMAND, small]).stdout)
  const json = resultOfSize(lockedPackages())
  const rows = resultOfSize(movies())
  const text = loadShell()
    .map(({ stdout }) => stdout)
    .filter((stdout) => !/^[[{]|^diff /m.test(stdout))
    .join('')
    .slice(-SIZE)
  const eventOf = (stdout: string): string =>
    JSON.stringify({
      hook_event_name: 'PostToolUse',
      tool_name: 'Bash',
      tool_input: { command: 'make' },
      tool_response: { stdout, stderr: '' },
    })
  return {
    'a small file to TOON': { args: [small] },
    'a small file from TOON': { args: [smallToon] },
    'run -- echo hi': { args: ['run', '--', 'echo', 'hi'] },
    '--to auto, 30 KB of rows': { args: ['--to', 'auto'], input: rows },
    '--to auto, 30 KB of a lock file': { args: ['--to', 'auto'], input: json },
    'pack, the same cut to 2,000 tokens': { args: ['pack', '--max-tokens', '2000'], input: json },
    'hook, 30 KB of rows': { args: ['hook'], input: eventOf(rows) },
    'hook, 30 KB of text': { args: ['hook'], input: eventOf(text) },
  }
}

/** The first real records that make up the size, indented as programs print them. */
function resultOfSize(records: unknown[]): string {
  let text = ''
  for (let count = 1; text.length < SIZE; count++) text = JSON.stringify(records.slice(0, count), null, 2)
  return text
}

/** Milliseconds for whole processes. `uncached` is without the code cache, as on another Node release. */
export interface StartUp {
  node: number
  commands: { name: string; cached: number; uncached: number }[]
}

export function measureStartUp(): Promise<StartUp> {
  return inTemporaryFolder((folder) => {
    cpSync(dirname(COMMAND), join(folder, 'dist'), { recursive: true, filter: (path) => !path.endsWith('.cache') })
    symlinkSync(inRoot('node_modules'), join(folder, 'node_modules'))
    const lines = Object.entries(commandLines(folder))
    const starters = (label: string, command: string): [string, () => unknown][] =>
      lines.map(([name, { args, input }]) => [`${label} ${name}`, () => runNode([command, ...args], { input })])
    const contestants = [
      ...starters('cached', COMMAND),
      ...starters('uncached', join(folder, 'dist', basename(COMMAND))),
    ]
    const times = race<string>({ node: () => runNode(['-e', '0']), ...Object.fromEntries(contestants) }, 15, 0)
    return {
      node: times.node,
      commands: lines.map(([name]) => ({ name, cached: times[`cached ${name}`], uncached: times[`uncached ${name}`] })),
    }
  })
}
