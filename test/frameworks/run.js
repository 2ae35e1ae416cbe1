// Installs the frameworks and a Node that they all accept. Then it runs the checks where there is no network, with an
// empty environment. Arguments go to Node, as in --test-name-pattern=LangChain.
import { execFileSync, spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { VERSIONS } from './versions.js'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const folder = here('../../node_modules/.cache/frameworks')

mkdirSync(folder, { recursive: true })
writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module', dependencies: VERSIONS }))
const flags = ['--no-audit', '--no-fund', '--legacy-peer-deps', '--ignore-scripts', '--loglevel=error']
execFileSync('npm', ['install', ...flags], { cwd: folder, stdio: 'inherit' })
rmSync(join(folder, 'node_modules/toonsmith'), { force: true })
symlinkSync(here('../..'), join(folder, 'node_modules/toonsmith'))
cpSync(here('.'), folder, { recursive: true })
cpSync(here('../agents/mock-model.js'), join(folder, 'mock-model.js'))

const home = mkdtempSync(join(tmpdir(), 'toonsmith-home-'))
const env = {
  ...{ HOME: home, PATH: '/usr/sbin:/usr/bin:/sbin:/bin' },
  ...{ DO_NOT_TRACK: '1', DISABLE_TELEMETRY: '1', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
  ...{ OPENAI_AGENTS_DISABLE_TRACING: '1', LANGSMITH_TRACING: 'false', MASTRA_TELEMETRY_DISABLED: '1' },
}
const node = join(folder, `node_modules/node-linux-${process.arch}/bin/node`)
const inNamespace = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh']
const check = [
  node,
  '--test',
  '--test-force-exit',
  '--test-reporter=spec',
  ...process.argv.slice(2),
  'check-loops.js',
  'check-deployments.js',
]
const { status, error } = spawnSync('unshare', [...inNamespace, ...check], { cwd: folder, env, stdio: 'inherit' })
rmSync(home, { recursive: true, force: true })
if (error) console.error(`This needs Linux, with unshare and ip: ${error.message}`)
process.exitCode = status ?? 1
