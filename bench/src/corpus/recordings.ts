import { spawnSync } from 'node:child_process'
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { inRoot, ROOT } from '../locations.js'
import { inTemporaryFolder } from '../temporary-folder.js'

/** Output of a real program, kept in bench/corpus. `npm run bench:record` records it again. */
export interface Recording {
  name: string
  origin: string
  record(): string | Promise<string>
}

function output(command: string, args: string[]): string {
  const result = spawnSync(command, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: 1e8 })
  if (result.error) throw result.error
  return result.stdout
}

const tool = (name: string, ...args: string[]): string => output(inRoot('node_modules/.bin', name), args)

async function askServer(name: string, ask: (client: Client) => Promise<unknown>): Promise<string> {
  const client = new Client({ name: 'corpus', version: '1' })
  const command = inRoot('node_modules/.bin', `mcp-server-${name}`)
  await client.connect(new StdioClientTransport({ command, args: [ROOT], stderr: 'ignore' }))
  try {
    return JSON.stringify(await ask(client))
  } finally {
    await client.close()
  }
}

async function callFilesystem(name: string, args: Record<string, unknown>): Promise<string> {
  const result = JSON.parse(await askServer('filesystem', (client) => client.callTool({ name, arguments: args })))
  return result.content[0].text
}

export const FAULTY_C = `#include <stdio.h>
int total(int *items, unsigned count) {
  int sum, unused;
  for (int i = 0; i < count; i++) sum += items[i];
  printf("%s of %d\\n", sum);
  if (sum = 0) return;
  return missing(sum);
}`

export const RECORDINGS: Recording[] = [
  {
    name: 'npm-pack-files',
    origin: '`npm pack --dry-run --json` of saxes and papaparse',
    record: () =>
      output('npm', [
        'pack',
        '--dry-run',
        '--json',
        '--ignore-scripts',
        './node_modules/saxes',
        './node_modules/papaparse',
      ]),
  },
  {
    name: 'npm-explain',
    origin: '`npm explain --json debug`',
    record: () => output('npm', ['explain', '--json', 'debug']),
  },
  {
    name: 'npm-ls-tree',
    origin: '`npm ls --json --depth=1` of this project',
    record: () => output('npm', ['ls', '--json', '--depth=1']),
  },
  {
    name: 'esbuild-metafile',
    origin: '`esbuild --metafile` for the yaml package',
    record: () =>
      inTemporaryFolder((folder) => {
        const file = join(folder, 'meta.json')
        tool(
          'esbuild',
          'node_modules/yaml/browser/dist/schema/tags.js',
          '--bundle',
          '--outfile=bench/dist/tags.js',
          `--metafile=${file}`,
        )
        return readFileSync(file, 'utf8')
      }),
  },
  {
    name: 'biome-diagnostics',
    origin: '`biome lint --reporter=json` on a file of fastest-levenshtein',
    record: () =>
      inTemporaryFolder((folder) => {
        copyFileSync(inRoot('node_modules/fastest-levenshtein/mod.js'), join(folder, 'mod.js'))
        const args = ['lint', '--reporter=json', '--max-diagnostics=40', 'mod.js']
        return spawnSync(inRoot('node_modules/.bin/biome'), args, { cwd: folder, encoding: 'utf8' }).stdout
      }),
  },
  {
    name: 'vitest-run',
    origin: '`vitest run --reporter=json` on the TOON properties of this project',
    record: () => tool('vitest', 'run', '--reporter=json', 'toon/properties'),
  },
  {
    name: 'tsc-config',
    origin: '`tsc --showConfig` of packages/core',
    record: () => tool('tsc', '--showConfig', '-p', 'packages/core'),
  },
  {
    name: 'cmake-capabilities',
    origin: '`cmake -E capabilities`',
    record: () => output('cmake', ['-E', 'capabilities']),
  },
  {
    name: 'gcc-diagnostics',
    origin: '`gcc -Wall -Wextra -fdiagnostics-format=json` on a faulty file',
    record: () =>
      inTemporaryFolder((folder) => {
        writeFileSync(join(folder, 'total.c'), FAULTY_C)
        const args = ['-Wall', '-Wextra', '-fsyntax-only', '-fdiagnostics-format=json', 'total.c']
        return spawnSync('gcc', args, { cwd: folder, encoding: 'utf8' }).stderr
      }),
  },
  {
    name: 'sqlite-airports',
    origin: '`sqlite3 -json` over airports.csv of vega-datasets (US government data)',
    record: () =>
      output('sqlite3', [
        '-json',
        ':memory:',
        '.import --csv node_modules/vega-datasets/data/airports.csv a',
        'select iata, name, city, state, latitude+0 latitude, longitude+0 longitude from a limit 80',
      ]),
  },
  {
    name: 'sqlite-count',
    origin: '`sqlite3 -json`, one aggregate row over the same table',
    record: () =>
      output('sqlite3', [
        '-json',
        ':memory:',
        '.import --csv node_modules/vega-datasets/data/airports.csv a',
        'select count(*) airports, count(distinct state) states from a',
      ]),
  },
  {
    name: 'mcp-filesystem-tools',
    origin: '`tools/list` of @modelcontextprotocol/server-filesystem (MIT)',
    record: () => askServer('filesystem', (client) => client.listTools()),
  },
  {
    name: 'mcp-memory-tools',
    origin: '`tools/list` of @modelcontextprotocol/server-memory (MIT)',
    record: () => askServer('memory', (client) => client.listTools()),
  },
  {
    name: 'mcp-directory-tree',
    origin: '`directory_tree` of the same filesystem server, on the yaml package',
    record: () => callFilesystem('directory_tree', { path: inRoot('node_modules/yaml/browser') }),
  },
]

/** One line of JSON, with this checkout's location and any download address made neutral. */
export function neutral(json: string): string {
  const hide = (key: string, value: unknown): unknown =>
    key === 'resolved' && typeof value === 'string'
      ? value.replace(/^https?:\/\/[^/]+/, 'https://registry.example')
      : value
  return `${JSON.stringify(JSON.parse(json), hide).replaceAll(ROOT, '/project')}\n`
}
