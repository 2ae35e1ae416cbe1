// Installs the real agents, and runs check.js on them where there is no network. --record saves the hook's events.
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const AGENTS = ['@anthropic-ai/claude-code@2.1.358', '@openai/codex@0.177.3']
const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const folder = here('../../node_modules/.cache/agents')

mkdirSync(folder, { recursive: true })
execFileSync('npm', ['install', '--prefix', folder, '--no-audit', '--no-fund', ...AGENTS], { stdio: 'inherit' })
const inNamespace = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh']
const check = [process.execPath, here('check.js'), `${folder}/node_modules/.bin`, ...process.argv.slice(2)]
const { status, error } = spawnSync('unshare', [...inNamespace, ...check], { stdio: 'inherit' })
if (error) console.error(`This needs Linux, with unshare and ip: ${error.message}`)
process.exitCode = status ?? 1
