import { spawnSync } from 'node:child_process'
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inRoot, ROOT } from '../locations.js'
import { inTemporaryFolder } from '../temporary-folder.js'
import { FAULTY_C } from './recordings.js'

/** What a command printed. `npm run bench:record -- shell` records them all again. */
export interface ShellRecording {
  name: string
  command: string
  /** Whose words or data are in the output, where they are not the program's or this project's. */
  credit?: string
  stdout: string
  stderr: string
  status: number
}

const YAML = 'the yaml package (Eemeli Aro, ISC)'
const VEGA = 'airports.csv of vega-datasets (US government data)'
const AIRPORTS = "':memory:' '.import --csv node_modules/vega-datasets/data/airports.csv a'"
/** Recordings are made in a clone of one commit, so that its history and files stay the same. */
export const CLONE_RELEASE = `git clone -q "${ROOT}" . && git checkout -q -B main 779f5e2 && git remote remove origin`

const COMMANDS: [name: string, command: string, credit?: string][] = [
  ['git-status', 'git status'],
  ['git-log', 'git log -n 12'],
  ['git-log-oneline', 'git log --oneline'],
  ['git-log-stat', 'git log --stat -n 4'],
  ['git-diff', 'git diff HEAD~1'],
  ['git-blame', 'git blame packages/core/src/syntax/json-quote.ts'],
  ['git-ls-files', 'git ls-files packages'],
  ['ls-la', 'ls -la packages/core/src/syntax packages/core/src/value'],
  ['ls', 'ls'],
  ['find', "find node_modules/yaml/dist -name '*.js'", YAML],
  ['tree', 'tree packages/cli'],
  ['du', 'du -h packages'],
  ['wc', 'wc -l packages/cli/src/*/*.ts'],
  ['grep', "grep -rn 'throw ' packages/core/src/formats"],
  ['grep-context', 'grep -rn -C2 MAX_DEPTH packages/core/src/formats'],
  ['rg-heading', 'rg --sort path --heading -n -C1 withExtras packages/cli/src'],
  ['cat-source', 'cat packages/core/src/value/normalize.ts'],
  ['cat-json', 'cat package.json'],
  ['sed-excerpt', "sed -n '1,60p' docs/library.md"],
  ['npm-ls', 'npm ls --package-lock-only --depth=0 --json'],
  ['npm-help', 'npm install --help', 'npm (Artistic 2.0)'],
  ['npm-pack', 'npm pack --dry-run --ignore-scripts ./node_modules/saxes ./node_modules/papaparse'],
  ['vitest-verbose', 'FORCE_COLOR=1 node_modules/.bin/vitest run --reporter=verbose core/test/decode/fixtures'],
  [
    'tsc-errors',
    'node_modules/.bin/tsc --ignoreConfig --allowJs --checkJs --noEmit --strict --pretty false node_modules/fastest-levenshtein/mod.js',
  ],
  [
    'biome-lint',
    'cp node_modules/fastest-levenshtein/mod.js . && node_modules/.bin/biome lint --max-diagnostics=6 mod.js',
    'fastest-levenshtein (Kasper U. Weihe, MIT)',
  ],
  ['gcc-errors', 'gcc -Wall -Wextra -fsyntax-only total.c'],
  ['node-stack', "node -e \"require('yaml').parse('a: [')\"", YAML],
  ['python-traceback', 'python3 -c "import json; json.loads(\'{\')"', 'CPython (PSF licence)'],
  [
    'python-unittest',
    'python3 -m unittest -v test.test_textwrap.WrapTestCase test.test_bisect.TestBisectPython',
    'CPython (PSF licence)',
  ],
  ['http-log', 'node serve.cjs'],
  ['sqlite-table', `sqlite3 -table ${AIRPORTS} 'select * from a limit 40'`, VEGA],
  ['sqlite-json', `sqlite3 -json ${AIRPORTS} 'select * from a limit 40 offset 200'`, VEGA],
  [
    'jq',
    "jq '[.packages | to_entries[:30][] | {key, version: .value.version, license: .value.license}]' package-lock.json",
  ],
  ['curl-headers', 'node serve.cjs curl', VEGA],
  ['dpkg-list', "dpkg -l 'libx*' | grep -v '^un' | head -60", 'Debian package descriptions'],
  ['tar-list', 'git archive HEAD packages/core/src/dense | tar tv'],
  ['sha256sum', 'sha256sum packages/core/src/toon/*.ts'],
]

/** Starts Python's own web server on loopback, and prints its log of some requests, or curl's view of one. */
const SERVE = `const { spawn, execFileSync } = require('node:child_process'), fs = require('node:fs')
const asksCurl = process.argv[2] === 'curl'
const server = spawn('python3', ['-u', '-m', 'http.server', '0', '--bind', '127.0.0.1'], { stdio: ['ignore', 'pipe', asksCurl ? 'ignore' : 'inherit'] })
server.stdout.once('data', (banner) => {
  const curl = (...args) => execFileSync('curl', ['-s', '--noproxy', '*', ...args.slice(1), 'http://127.0.0.1:' + /port (\\d+)/.exec(banner)[1] + '/' + args[0]])
  if (asksCurl) process.stdout.write(curl('bench/corpus/sqlite-airports.json', '-i'))
  else for (const name of [...fs.readdirSync('docs').map((each) => 'docs/' + each), 'missing', ...fs.readdirSync('bench/corpus').map((each) => 'bench/corpus/' + each)]) curl(name)
  server.kill()
})`

export function recordShell(): Promise<ShellRecording[]> {
  return inTemporaryFolder((folder) => {
    const shell = (command: string): ReturnType<typeof spawnSync> =>
      spawnSync('sh', ['-c', command], { cwd: folder, maxBuffer: 1e8 })
    shell(CLONE_RELEASE)
    symlinkSync(inRoot('node_modules'), join(folder, 'node_modules'))
    writeFileSync(join(folder, 'total.c'), FAULTY_C)
    writeFileSync(join(folder, 'serve.cjs'), SERVE)
    const neutral = (output: unknown): string =>
      `${output}`
        .replaceAll(folder, '/project')
        .replaceAll(ROOT, '/project')
        .replace(/(?:\/[\w.-]+)+(?=\/lib\/python3)/g, '/usr')
        .replace(/(?<="resolved": ")https?:\/\/[^/]+/g, 'https://registry.example')
    return COMMANDS.map(([name, command, credit]) => {
      const { stdout, stderr, status } = shell(command)
      return { name, command, credit, stdout: neutral(stdout), stderr: neutral(stderr), status: status ?? 1 }
    })
  })
}

export function loadShell(): ShellRecording[] {
  return JSON.parse(readFileSync(inRoot('bench/recordings/shell.json'), 'utf8'))
}
