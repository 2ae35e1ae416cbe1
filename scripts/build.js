// Builds the library (packages/core/dist) and the command (packages/cli/dist). With --bench, also bench/dist.
import { execFileSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { vocabulariesInCode, vocabulariesInFiles, writeTables } from './built-vocabularies.js'
import { builtLibrary, encodingTablesApart, jqProgramApart, lazyPackages, withoutLexer } from './bundler-plugins.js'

const root = fileURLToPath(new URL('..', import.meta.url))
const require = createRequire(import.meta.url)
const ENTRIES = ['formats', 'jq', 'tokens', 'tools']
const dependencies = Object.keys(require('../packages/core/package.json').dependencies)

/** @type {import('esbuild').BuildOptions & { metafile: true }} */
const shared = {
  absWorkingDir: root,
  bundle: true,
  target: 'es2023',
  minifySyntax: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
  logOverride: { 'ignored-bare-import': 'silent' },
}

/**
 * Writes the licences of the packages that a bundle contains beside it.
 * @param {import('esbuild').Metafile} metafile
 * @param {string} folder
 */
function writeNotices({ inputs }, folder) {
  const packages = Object.keys({ ...inputs, ...jqProgram.metafile.inputs }).map(
    (input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0],
  )
  const notices = [...new Set([...packages, 'node_modules/gpt-tokenizer'])].sort().flatMap((path) => {
    if (path === undefined) return []
    const { name, version } = require(join(root, path, 'package.json'))
    const files = readdirSync(join(root, path)).filter((file) => /^(licen[cs]e|notice)/i.test(file))
    return [`${name} ${version}\n\n${files.map((file) => readFileSync(join(root, path, file), 'utf8')).join('\n')}`]
  })
  writeFileSync(join(root, folder, 'THIRD-PARTY-NOTICES.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`))
}

/** @param {string} folder */
function emptied(folder) {
  rmSync(join(root, folder), { recursive: true, force: true })
  return folder
}

/** The program that `runJq` starts, as one text with jq in it. */
const jqProgram = await build({
  ...shared,
  entryPoints: ['packages/core/src/jq/jq-program.ts'],
  format: 'cjs',
  platform: 'node',
  minify: true,
  write: false,
})

async function buildLibrary() {
  const outdir = emptied('packages/core/dist')
  const entries = ENTRIES.map((name) => ({ in: `packages/core/src/${name}/index.ts`, out: name }))
  // An entry gets a chunk of its own, which a user's bundler can then leave out, with the parser that it imports.
  const shell = { in: 'packages/core/src/calls/origin/command.ts', out: 'shell' }
  const entryPoints = [{ in: 'packages/core/src/index.ts', out: 'index' }, ...entries, shell]
  const options = {
    entryPoints,
    outdir,
    // For Node, yaml is CommonJS that requires built-in modules, which a user's bundle of ES modules cannot.
    alias: { yaml: join(dirname(require.resolve('yaml/package.json')), 'browser/index.js') },
    external: [...dependencies.filter((name) => name !== 'yaml'), 'node:*', '#jq', '#jq-program'],
    splitting: true,
    plugins: [withoutLexer, vocabulariesInCode],
  }
  const { metafile } = await build({
    ...shared,
    ...options,
    format: 'esm',
    platform: 'neutral',
    mainFields: ['module'],
  })
  writeNotices(metafile, outdir)
  const jq = ['on-node', 'elsewhere'].map((name) => ({ in: `packages/core/src/jq/${name}.ts`, out: `jq-${name}` }))
  await build({ ...shared, entryPoints: jq, outdir, bundle: false })
  writeFileSync(
    join(root, outdir, 'jq-program.js'),
    `export const source = ${JSON.stringify(jqProgram.outputFiles[0].text)}\n`,
  )
  const tsc = join(dirname(require.resolve('typescript/package.json')), 'bin/tsc')
  execFileSync(process.execPath, [tsc, '-p', join(root, 'packages/core')], { stdio: 'inherit' })
}

/** One CommonJS file with its own copy of the library: that starts fastest, and needs no path to its sibling. */
async function buildCommand() {
  const outdir = emptied('packages/cli/dist')
  const { metafile } = await build({
    ...shared,
    entryPoints: {
      main: 'packages/cli/src/main.ts',
      toonsmith: 'packages/cli/src/launch.ts',
    },
    outdir,
    outExtension: { '.js': '.cjs' },
    // These load with nearly every command, so they should be in the code cache.
    external: dependencies.filter((name) => !['papaparse', 'unbash', 'get-east-asian-width'].includes(name)),
    plugins: [withoutLexer, lazyPackages, encodingTablesApart, jqProgramApart, vocabulariesInFiles],
    format: 'cjs',
    platform: 'node',
    minify: true,
    define: { 'import.meta.url': 'moduleUrl' },
    inject: ['scripts/module-url.js'],
  })
  const command = join(root, outdir, 'toonsmith.cjs')
  chmodSync(command, 0o755)
  writeNotices(metafile, outdir)
  writeFileSync(join(root, outdir, 'jq-program.cjs'), jqProgram.outputFiles[0].text)
  writeTables(join(root, outdir))
  warmCodeCache(command)
}

/**
 * Runs the usual commands once, so that their code is in the cache that launch.ts reads.
 * @param {string} command
 */
function warmCodeCache(command) {
  const env = { ...process.env, TOONSMITH_WRITE_CODE_CACHE: '1' }
  /** @type {(args: string[], input?: string) => string} */
  const run = (args, input) => execFileSync(process.execPath, [command, ...args], { env, input, encoding: 'utf8' })
  const json = readFileSync(join(root, 'examples/issues.json'), 'utf8')
  const log = Array.from({ length: 99 }, (_, at) => `tests/test_orders.py::test_${at} PASSED [${at}%]\n`).join('')
  for (const to of ['toon', 'dense']) run([], run(['--to', to], json))
  for (const stdout of [json, log]) {
    run(['--to', 'auto', '--fold'], stdout)
    run(['pack', '--max-tokens', '200'], stdout)
    const call = {
      tool_name: 'Bash',
      tool_input: { command: 'cd src && make -k "$GOAL" 2>&1 | tail -n 99' },
      tool_response: { stdout, stderr: '' },
    }
    run(['hook'], JSON.stringify({ hook_event_name: 'PostToolUse', ...call }))
  }
  run(['run', '--', process.execPath, '--version'])
}

async function buildBench() {
  const options = {
    entryPoints: ['bench/src/run-*.ts'],
    outdir: emptied('bench/dist'),
    plugins: [builtLibrary, vocabulariesInCode],
  }
  await build({ ...shared, ...options, format: 'esm', platform: 'node', packages: 'external' })
}

await buildLibrary()
await buildCommand()
if (process.argv.includes('--bench')) await buildBench()
