import { buildSync } from 'esbuild'
import { expect, it } from 'vitest'
import { inRoot } from '../packages/cli/test/support/command.js'

/** The smaller vocabulary alone is larger than this. */
const WITHOUT_VOCABULARY = 700_000

function bundleOf(name, define) {
  const stdin = { contents: `export { ${name} } from './tools.js'`, resolveDir: inRoot('packages/core/dist') }
  const [{ text }] = buildSync({
    stdin,
    define,
    bundle: true,
    minify: true,
    format: 'iife',
    globalName: 'bundle',
    write: false,
    logLevel: 'error',
  }).outputFiles
  return { size: text.length, [name]: new Function(`${text}; return bundle`)()[name] }
}

it('bundles absorb for a browser without a vocabulary, and pack with one', () => {
  const [{ size }, { pack }] = [bundleOf('absorb'), bundleOf('pack')]
  expect([size < WITHOUT_VOCABULARY, pack('hello world').tokens > 1]).toEqual([true, true])
})

it('bundles pack without one if told to, and then asks for a counting function', () => {
  const { size, pack } = bundleOf('pack', { TOONSMITH_NO_VOCABULARY: 'true' })
  expect([size < WITHOUT_VOCABULARY, pack([1], { tokenizer: (text) => text.length }).tokens]).toEqual([true, 3])
  expect(() => pack([1])).toThrow(/no vocabulary/)
})
