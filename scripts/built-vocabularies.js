// Loading gpt-tokenizer's vocabularies takes longer than any command should, so the build does it once, and puts the
// results in the place of tokens/vocabularies.ts.
import { writeFileSync } from 'node:fs'
import { endianness } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const SOURCE = fileURLToPath(new URL('../packages/core/src/tokens/vocabularies.ts', import.meta.url))

/** @returns {Promise<typeof import('../packages/core/src/tokens/vocabularies.js')>} */
async function runSource() {
  const module = new URL('../node_modules/.cache/toonsmith/vocabularies.mjs', import.meta.url)
  await build({
    entryPoints: [SOURCE],
    bundle: true,
    packages: 'external',
    format: 'esm',
    outfile: fileURLToPath(module),
  })
  return import(module.href)
}

const { loadKinds, loadO200k, loadCl100k } = await runSource()
const tables = [
  { name: 'o200k_base', loader: 'loadO200k', ...loadO200k() },
  { name: 'cl100k_base', loader: 'loadCl100k', ...loadCl100k() },
]
/** @typedef {(typeof tables)[number]} Table */

/** Code points come in runs of one kind, so that is how they are written: each run's start, and its kind. */
function kindsAsCode() {
  const kinds = loadKinds()
  const runs = []
  for (let code = 0; code < kinds.length; code++) if (kinds[code] !== kinds[code - 1]) runs.push(code, kinds[code])
  return `export function loadKinds() {
    const runs = JSON.parse('${JSON.stringify(runs)}'), kinds = new Uint8Array(${kinds.length})
    for (let at = 0; at < runs.length; at += 2) kinds.fill(runs[at + 1], runs[at], runs[at + 2])
    return kinds
  }`
}

const KINDS = kindsAsCode()

/**
 * @param {string} shared Code that the loaders need.
 * @param {(table: Table) => string} loading An expression that gives the table.
 * @param {Table[]} named Those that can be asked for by name.
 * @returns {import('esbuild').Plugin}
 */
function inPlaceOfSource(shared, loading, named = tables) {
  const contents = [
    shared,
    ...tables.map((table) => `export const ${table.loader} = () => ${loading(table)}`),
    `export const LOADERS = { ${named.map(({ name, loader }) => `${name}: ${loader}`)} }`,
    KINDS,
  ].join('\n')
  return {
    name: 'built-vocabularies',
    setup: (builder) => builder.onLoad({ filter: /tokens.vocabularies\.ts$/ }, () => ({ contents })),
  }
}

/**
 * The tokens' bytes and their lengths, as a JSON list of two strings.
 * @param {Table} table
 * @param {'base64' | 'hex'} encoding
 */
function asStrings({ bytes, offsets }, encoding = 'base64') {
  const lengths = Uint8Array.from(offsets.subarray(1), (end, rank) => end - offsets[rank])
  return JSON.stringify([bytes, lengths].map((each) => Buffer.from(each).toString(encoding)))
}

/** Makes a table of those strings, with the `decode` that follows it. */
const INDEX = `import { indexTokens } from './bpe/token-table.js'
  const index = (texts) => { const [bytes, lengths] = texts.map(decode); return indexTokens({ bytes, lengths }) }`

/** The playground runs from one file, so it holds the tokens as strings, and indexes them on first use. */
export const vocabulariesInCode = inPlaceOfSource(
  `${INDEX}
  function decode(text) {
    const binary = atob(text), bytes = new Uint8Array(binary.length)
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at)
    return bytes
  }`,
  (table) => `index(${asStrings(table)})`,
)

/**
 * For Workers and browsers, where the gzipped size counts. Hexadecimal compresses better than base64, and a user's
 * bundler can drop cl100k_base unless that is imported.
 */
export const defaultVocabularyInCode = inPlaceOfSource(
  `${INDEX}
  const digit = (code) => (code & 15) + 9 * (code >> 6)
  function decode(text) {
    const bytes = new Uint8Array(text.length / 2)
    for (let at = 0; at < bytes.length; at++) bytes[at] = 16 * digit(text.charCodeAt(2 * at)) + digit(text.charCodeAt(2 * at + 1))
    return bytes
  }`,
  (table) => `index(${asStrings(table, 'hex')})`,
  tables.slice(0, 1),
)

/** On Node the strings are in the JSON files of `writeJsonTables`, which load on first use and can still be bundled. */
export const vocabulariesInJson = inPlaceOfSource(
  `${INDEX}
  import files from './vocabularies.cjs'
  const decode = (text) => new Uint8Array(Buffer.from(text, 'base64'))`,
  ({ name }) => `index(files.${name}())`,
)

/** @param {string} folder */
export function writeJsonTables(folder) {
  for (const table of tables) writeFileSync(join(folder, `${table.name}.json`), asStrings(table))
  const loaders = tables.map(({ name }) => `exports.${name} = () => require('./${name}.json')\n`)
  writeFileSync(join(folder, 'vocabularies.cjs'), loaders.join(''))
}

/** The command reads the arrays as they are, from the files that `writeTables` puts beside it. They are little-endian. */
export const vocabulariesInFiles = inPlaceOfSource(
  `import { readFileSync } from 'node:fs'
  function readTable(name) {
    const read = (part) => readFileSync(__dirname + '/' + name + '.' + part)
    const isBigEndian = new Uint8Array(Int32Array.of(1).buffer)[0] === 0
    const numbers = (file) => new Int32Array((isBigEndian ? file.swap32() : file).buffer, file.byteOffset, file.length / 4)
    const bytes = read('bytes')
    return { bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length), offsets: numbers(read('offsets')), slots: numbers(read('slots')) }
  }`,
  ({ name }) => `readTable('${name}')`,
)

/** @param {string} folder */
export function writeTables(folder) {
  for (const { name, bytes, offsets, slots } of tables) {
    writeFileSync(join(folder, `${name}.bytes`), bytes)
    for (const [part, { buffer }] of Object.entries({ offsets, slots })) {
      const file = Buffer.from(buffer.slice(0))
      writeFileSync(join(folder, `${name}.${part}`), endianness() === 'BE' ? file.swap32() : file)
    }
  }
}
