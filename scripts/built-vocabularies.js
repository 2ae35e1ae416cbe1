// Loading gpt-tokenizer's vocabularies takes longer than any command should, so the build does it once, and puts the
// results in the place of tokens/vocabularies.ts.
import { writeFileSync } from 'node:fs'
import { endianness } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const NAMES = /** @type {const} */ (['o200k_base', 'cl100k_base'])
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

const { loadKinds, loadTable } = await runSource()
const tables = NAMES.map((name) => ({ name, ...loadTable(name) }))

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
 * @param {string} contents
 * @returns {import('esbuild').Plugin}
 */
const inPlaceOfSource = (contents) => ({
  name: 'built-vocabularies',
  setup: (builder) => builder.onLoad({ filter: /tokens.vocabularies\.ts$/ }, () => ({ contents })),
})

/** @param {Uint8Array} bytes */
const inBase64 = (bytes) => `fromBase64('${Buffer.from(bytes).toString('base64')}')`

/** The library runs anywhere and may be bundled again, so it holds the tokens as strings, and indexes them on first use. */
export const vocabulariesInCode = inPlaceOfSource(`import { indexTokens } from './bpe/token-table.js'
  function fromBase64(text) {
    const binary = atob(text), bytes = new Uint8Array(binary.length)
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at)
    return bytes
  }
  export function loadTable(name) {
    ${tables
      .map(({ name, bytes, offsets }) => {
        const lengths = Uint8Array.from(offsets.subarray(1), (end, rank) => end - offsets[rank])
        return `if (name === '${name}') return indexTokens({ bytes: ${inBase64(bytes)}, lengths: ${inBase64(lengths)} })`
      })
      .join('\n')}
  }
  ${KINDS}`)

/** The command reads the arrays as they are, from the files that `writeTables` puts beside it. They are little-endian. */
export const vocabulariesInFiles = inPlaceOfSource(`import { readFileSync } from 'node:fs'
  export function loadTable(name) {
    const read = (part) => readFileSync(__dirname + '/' + name + '.' + part)
    const isBigEndian = new Uint8Array(Int32Array.of(1).buffer)[0] === 0
    const numbers = (file) => new Int32Array((isBigEndian ? file.swap32() : file).buffer, file.byteOffset, file.length / 4)
    const bytes = read('bytes')
    return { bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length), offsets: numbers(read('offsets')), slots: numbers(read('slots')) }
  }
  ${KINDS}`)

/** @param {string} folder */
export function writeTables(folder) {
  for (const { name, bytes, ...numbers } of tables) {
    writeFileSync(join(folder, `${name}.bytes`), bytes)
    for (const [part, { buffer }] of Object.entries(numbers)) {
      const file = Buffer.from(buffer.slice(0))
      writeFileSync(join(folder, `${name}.${part}`), endianness() === 'BE' ? file.swap32() : file)
    }
  }
}
