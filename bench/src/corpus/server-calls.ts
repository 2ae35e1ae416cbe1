import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { getDefaultEnvironment, StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import type { Value, ValueObject } from 'toonsmith'
import { inRoot, ROOT } from '../locations.js'
import { inTemporaryFolder } from '../temporary-folder.js'
import { CLONE_RELEASE } from './shell-commands.js'

/** What a server listed and answered. `npm run bench:record -- servers` records them all again. */
export interface ServerRecording {
  name: string
  credit: string
  tools: Value[]
  calls: { tool: string; args: ValueObject; result: ValueObject }[]
}

interface Work {
  name: string
  credit: string
  command: string[]
  calls: [tool: string, args: ValueObject][]
}

const PACKAGES = [
  'chevrotain',
  'commander',
  'yaml',
  'saxes',
  'papaparse',
  'gpt-tokenizer',
  'esbuild',
  'vitest',
  'typescript',
  'fast-check',
]

/** What an agent might note of a dependency, from its manifest. */
function entityOf(name: string): Value {
  const {
    version,
    license,
    description = '',
  } = JSON.parse(readFileSync(inRoot('node_modules', name, 'package.json'), 'utf8'))
  return { name, entityType: 'package', observations: [`version ${version}`, `licence ${license}`, description] }
}

/** An agent gets to know a project: its files, its history, its data and its report, and takes notes. */
function workIn(folder: string, site: string): Work[] {
  const at = (path: string): string => join(folder, path)
  const repo = { repo_path: folder }
  const query = (sql: string): Work['calls'][number] => ['read_query', { query: sql }]
  return [
    {
      name: 'filesystem',
      credit: '@modelcontextprotocol/server-filesystem (MIT)',
      command: [inRoot('node_modules/.bin/mcp-server-filesystem'), folder],
      calls: [
        ['list_directory', { path: folder }],
        ['directory_tree', { path: at('packages/cli') }],
        ['search_files', { path: at('packages'), pattern: '**/*.test.js' }],
        ['list_directory_with_sizes', { path: at('bench/corpus') }],
        ['read_text_file', { path: at('package.json') }],
        ['read_text_file', { path: at('packages/core/src/value/normalize.ts') }],
        ['get_file_info', { path: at('README.md') }],
      ],
    },
    {
      name: 'git',
      credit: 'mcp-server-git (MIT)',
      command: ['mcp-server-git'],
      calls: [
        ['git_status', repo],
        ['git_log', { ...repo, max_count: 15 }],
        ['git_branch', { ...repo, branch_type: 'local' }],
        ['git_show', { ...repo, revision: 'HEAD' }],
      ],
    },
    {
      name: 'sqlite',
      credit: 'mcp-server-sqlite (MIT), on airports.csv of vega-datasets (US government data)',
      command: ['mcp-server-sqlite', '--db-path', at('.git/airports.db')],
      calls: [
        ['list_tables', {}],
        ['describe_table', { table_name: 'airports' }],
        query('SELECT * FROM airports LIMIT 25'),
        query('SELECT state, count(*) AS airports FROM airports GROUP BY state ORDER BY 2 DESC'),
        query("SELECT iata, name, city FROM airports WHERE state = 'VT'"),
      ],
    },
    {
      name: 'memory',
      credit: '@modelcontextprotocol/server-memory (MIT), on the manifests of our dependencies',
      command: [inRoot('node_modules/.bin/mcp-server-memory')],
      calls: [
        [
          'create_entities',
          { entities: [{ name: 'toonsmith', entityType: 'project', observations: [] }, ...PACKAGES.map(entityOf)] },
        ],
        [
          'create_relations',
          { relations: PACKAGES.map((to) => ({ from: 'toonsmith', to, relationType: 'depends on' })) },
        ],
        ['search_nodes', { query: 'parser' }],
        ['open_nodes', { names: ['yaml'] }],
        ['read_graph', {}],
      ],
    },
    {
      name: 'browser',
      credit: '@playwright/mcp (Apache 2.0)',
      command: [
        'playwright-mcp',
        '--headless',
        '--isolated',
        '--no-sandbox',
        '--executable-path',
        process.env.CHROMIUM ?? '/usr/bin/chromium',
      ],
      calls: [
        ['browser_navigate', { url: `${site}/bench/corpus/` }],
        ['browser_snapshot', {}],
        ['browser_navigate', { url: `${site}/docs/benchmarks.html` }],
        [
          'browser_evaluate',
          {
            function:
              "() => [...document.querySelectorAll('h2')].map((h) => ({ text: h.textContent, top: h.offsetTop }))",
          },
        ],
        ['browser_network_requests', { static: true }],
        ['browser_console_messages', { level: 'info' }],
      ],
    },
  ]
}

async function record(
  { name, credit, command: [command, ...args], calls }: Work,
  cwd: string,
): Promise<ServerRecording> {
  const client = new Client({ name: 'recorder', version: '1' })
  const env = { ...getDefaultEnvironment(), MEMORY_FILE_PATH: join(cwd, '.git/memory.jsonl') }
  await client.connect(new StdioClientTransport({ command, args, cwd, env, stderr: 'ignore' }))
  try {
    const recording: ServerRecording = { name, credit, tools: (await client.listTools()).tools as Value[], calls: [] }
    for (const [tool, given] of calls) {
      const result = (await client.callTool({ name: tool, arguments: given })) as ValueObject
      if (result.isError) throw new Error(`${tool} failed: ${JSON.stringify(result)}`)
      recording.calls.push({ tool, args: given, result })
    }
    return recording
  } finally {
    await client.close()
  }
}

export function recordServers(): Promise<ServerRecording[]> {
  return inTemporaryFolder(async (folder) => {
    spawnSync('sh', ['-c', CLONE_RELEASE], { cwd: folder })
    const airports = inRoot('node_modules/vega-datasets/data/airports.csv')
    spawnSync('sqlite3', ['.git/airports.db', `.import --csv "${airports}" airports`], { cwd: folder })
    const web = spawn('python3', ['-u', '-m', 'http.server', '0', '--bind', '127.0.0.1'], {
      cwd: folder,
      stdio: ['ignore', 'pipe', 'ignore'],
    })
    try {
      const port = /port (\d+)/.exec(String(await once(web.stdout, 'data')))?.[1]
      const recordings = []
      for (const work of workIn(folder, `http://127.0.0.1:${port}`)) recordings.push(await record(work, folder))
      return JSON.parse(JSON.stringify(recordings).replaceAll(folder, '/project').replaceAll(ROOT, '/project'))
    } finally {
      web.kill()
    }
  })
}

export function loadServers(): ServerRecording[] {
  return JSON.parse(readFileSync(inRoot('bench/recordings/servers.json'), 'utf8'))
}
