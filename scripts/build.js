// Builds the library (packages/core/dist) and the command (packages/cli/dist). With --bench, also bench/dist.
import { execFileSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import {
  defaultVocabularyInCode,
  vocabulariesInCode,
  vocabulariesInFiles,
  vocabulariesInJson,
  writeJsonTables,
  writeTables,
} from './built-vocabularies.js'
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

/** For Node, yaml is CommonJS that requires built-in modules, which a user's bundle of ES modules cannot. */
const YAML = join(dirname(require.resolve('yaml/package.json')), 'browser/index.js')
const PARSERS = dependencies.filter((name) => name !== '@huggingface/tokenizers')

/**
 * An object, as code, with a function that loads each package: from the file beside it if it is one of `bundled`.
 * @param {string[]} names
 * @param {string[]} bundled
 */
const loadersOf = (names, bundled) =>
  `{ ${names.map((name) => `'${name}': () => require('${bundled.includes(name) ? `./${name}.cjs` : name}')`)} }`

/**
 * @param {string} outdir
 * @param {import('esbuild').Plugin[]} plugins
 */
function buildModules(outdir, plugins) {
  const entries = ENTRIES.map((name) => ({ in: `packages/core/src/${name}/index.ts`, out: name }))
  // An entry gets a chunk of its own, which a user's bundler can then leave out, with the parser that it imports.
  const shell = { in: 'packages/core/src/calls/origin/command.ts', out: 'shell' }
  return build({
    ...shared,
    entryPoints: [{ in: 'packages/core/src/index.ts', out: 'index' }, ...entries, shell],
    outdir,
    alias: { yaml: YAML },
    external: [...dependencies.filter((name) => name !== 'yaml'), 'node:*', '#jq', '#jq-program', '*/vocabularies.cjs'],
    splitting: true,
    plugins: [withoutLexer, ...plugins],
    format: 'esm',
    platform: 'neutral',
    mainFields: ['module'],
  })
}

/**
 * The same library, except that the parsers and the vocabularies load on first use, so that a server's first
 * answer comes sooner. Only CommonJS can load without waiting, and every bundler follows its `require`.
 * @param {string} outdir
 */
async function buildLibraryForNode(outdir) {
  await buildModules(outdir, [lazyPackages(PARSERS, "export { default } from './packages.cjs'"), vocabulariesInJson])
  await build({ ...shared, entryPoints: [YAML], outfile: `${outdir}/yaml.cjs`, format: 'cjs' })
  writeFileSync(join(root, outdir, 'packages.cjs'), `module.exports = ${loadersOf(PARSERS, ['yaml'])}\n`)
  writeJsonTables(join(root, outdir))
}

async function buildLibrary() {
  const outdir = emptied('packages/core/dist')
  const [{ metafile }] = await Promise.all([
    buildModules(outdir, [defaultVocabularyInCode]),
    buildLibraryForNode(`${outdir}/node`),
  ])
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

/** These are needed by many commands, so they are bundled, each apart and with a code cache of its own. */
const PARTS = ['papaparse', 'unbash']

/** CommonJS with its own copy of the library: that starts fastest, and needs no path to its sibling. */
async function buildCommand() {
  const outdir = emptied('packages/cli/dist')
  /** @type {typeof shared} */
  const options = { ...shared, outdir, outExtension: { '.js': '.cjs' }, format: 'cjs', platform: 'node', minify: true }
  const lazy = [...PARSERS.filter((name) => name !== 'get-east-asian-width'), 'node:child_process', 'node:net']
  const parts = await build({ ...options, entryPoints: Object.fromEntries(PARTS.map((name) => [name, name])) })
  const { metafile } = await build({
    ...options,
    entryPoints: { main: 'packages/cli/src/main.ts', toonsmith: 'packages/cli/src/launch.ts' },
    external: ['@huggingface/tokenizers'],
    plugins: [
      withoutLexer,
      lazyPackages(lazy, `export default ${loadersOf(lazy, PARTS)}`),
      encodingTablesApart,
      jqProgramApart,
      vocabulariesInFiles,
    ],
    define: { 'import.meta.url': 'moduleUrl' },
    inject: ['scripts/module-url.js'],
  })
  for (const name of ['main', ...PARTS]) wrapAsAscii(join(root, outdir, `${name}.cjs`))
  const command = join(root, outdir, 'toonsmith.cjs')
  chmodSync(command, 0o755)
  writeNotices({ ...metafile, inputs: { ...metafile.inputs, ...parts.metafile.inputs } }, outdir)
  writeFileSync(join(root, outdir, 'jq-program.cjs'), jqProgram.outputFiles[0].text)
  writeTables(join(root, outdir))
  warmCodeCache(command)
}

/**
 * Makes a bundle one function in ASCII, which launch.ts can compile as it stands. Other characters are only in patterns.
 * @param {string} path
 */
function wrapAsAscii(path) {
  const code = readFileSync(path, 'utf8').replace(
    /[^\0-\x7f]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  writeFileSync(path, `(function (require, module, exports, __dirname) {${code}\n})`)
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
  run([], 'id,name\n1,Ada\n2,Bob\n')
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
