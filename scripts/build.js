// Builds the library (packages/core/dist) and the command (packages/cli/dist). With --bench, also bench/dist.
import { execFileSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const root = fileURLToPath(new URL('..', import.meta.url))
const require = createRequire(import.meta.url)
const ENTRIES = ['formats', 'tokens', 'tools']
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
}

/**
 * In the command, makes each format parser load when one of its exports is first read. Converting JSON then pays
 * nothing for YAML, XML or CSV, while the library keeps plain imports that any bundler understands.
 * @type {import('esbuild').Plugin}
 */
const lazyParsers = {
  name: 'lazy-parsers',
  setup(builder) {
    builder.onResolve({ filter: /^(yaml|saxes|papaparse)$/ }, ({ path, namespace }) =>
      namespace === 'lazy' ? { path, external: true } : { path, namespace: 'lazy' },
    )
    builder.onLoad({ filter: /^/, namespace: 'lazy' }, ({ path }) => ({
      contents: `for (const name of ${JSON.stringify(Object.keys(require(path)))})
        Object.defineProperty(exports, name, { enumerable: true, get: () => require('${path}')[name] })`,
    }))
  },
}

/**
 * Points the benchmark at the built library, so that it measures what users install.
 * @type {import('esbuild').Plugin}
 */
const builtLibrary = {
  name: 'built-library',
  setup(builder) {
    builder.onResolve({ filter: /^toonsmith(\/|$)/ }, ({ path }) => ({
      path: `../../packages/core/dist/${path.split('/')[1] ?? 'index'}.js`,
      external: true,
    }))
  },
}

/**
 * Writes the licences of the packages that a bundle contains beside it.
 * @param {import('esbuild').Metafile} metafile
 * @param {string} folder
 */
function writeNotices(metafile, folder) {
  const packages = Object.keys(metafile.inputs).map((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0])
  const notices = [...new Set(packages)].sort().flatMap((path) => {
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

async function buildLibrary() {
  const outdir = emptied('packages/core/dist')
  const entries = ENTRIES.map((name) => ({ in: `packages/core/src/${name}/index.ts`, out: name }))
  const entryPoints = [{ in: 'packages/core/src/index.ts', out: 'index' }, ...entries]
  const options = { entryPoints, outdir, external: dependencies, splitting: true }
  const { metafile } = await build({
    ...shared,
    ...options,
    format: 'esm',
    platform: 'neutral',
    mainFields: ['module'],
  })
  writeNotices(metafile, outdir)
  const tsc = join(dirname(require.resolve('typescript/package.json')), 'bin/tsc')
  execFileSync(process.execPath, [tsc, '-p', join(root, 'packages/core')], { stdio: 'inherit' })
}

// One CommonJS file with its own copy of the library: that starts fastest, and needs no path to its sibling.
async function buildCommand() {
  const folder = emptied('packages/cli/dist')
  const outfile = join(folder, 'toonsmith.cjs')
  const options = { entryPoints: ['packages/cli/src/main.ts'], outfile, external: dependencies, plugins: [lazyParsers] }
  const { metafile } = await build({ ...shared, ...options, format: 'cjs', platform: 'node', minifyWhitespace: true })
  chmodSync(join(root, outfile), 0o755)
  writeNotices(metafile, folder)
}

async function buildBench() {
  const options = { entryPoints: ['bench/src/run-*.ts'], outdir: emptied('bench/dist'), plugins: [builtLibrary] }
  await build({ ...shared, ...options, format: 'esm', platform: 'node', packages: 'external' })
}

await buildLibrary()
await buildCommand()
if (process.argv.includes('--bench')) await buildBench()
