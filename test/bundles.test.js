import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import { encode as encodeCl100k } from 'gpt-tokenizer/encoding/cl100k_base'
import { expect, it } from 'vitest'
import { folderWith, inRoot } from '../packages/cli/test/support/command.js'

/** The smaller vocabulary alone is larger than this. */
const WITHOUT_VOCABULARY = 1_000_000

function bundleOf(name, define, entry = 'tools') {
  const stdin = { contents: `export { ${name} } from 'toonsmith/${entry}'`, resolveDir: inRoot('.') }
  const [{ text }] = buildSync({
    stdin,
    define,
    tsconfigRaw: {},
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

it('bundles cl100k_base only where it is imported', () => {
  const [{ size, countTokens }, { cl100k_base }] = [
    bundleOf('countTokens', {}, 'tokens'),
    bundleOf('cl100k_base', {}, 'tokens'),
  ]
  expect(size).toBeLessThan(3_500_000)
  expect(() => countTokens('a', 'cl100k_base')).toThrow(/no vocabulary of that name/)
  expect(countTokens('Привет, мир', cl100k_base)).toBe(encodeCl100k('Привет, мир').length)
})

it.each(['esm', 'cjs'])('reads YAML and runs jq from one %s file that was bundled for Node', (format) => {
  const contents = `
    import { wrapTools } from 'toonsmith/tools'
    const execute = () => 'items:\\n- n: 1\\n  on: true\\n- n: 2\\n  on: true\\n'
    const [tool] = wrapTools([{ name: 'a', inputSchema: { type: 'object' }, execute }], { maxTokens: 99 })
    tool.execute({ jq: '.items | map(.n) | add' }).then(console.log)`
  const outfile = join(folderWith(), format === 'esm' ? 'bundle.mjs' : 'bundle.cjs')
  const stdin = { contents, resolveDir: inRoot('.') }
  buildSync({ stdin, outfile, tsconfigRaw: {}, format, bundle: true, platform: 'node', logLevel: 'error' })
  expect(execFileSync(process.execPath, [outfile], { encoding: 'utf8' })).toBe('3\n')
})

it('leaves jq out of a bundle for a browser, which then does not offer it', () => {
  const tools = [{ name: 'a', inputSchema: { type: 'object' }, execute() {} }]
  expect(JSON.stringify(bundleOf('wrapTools').wrapTools(tools, { maxTokens: 99 }))).not.toContain('jq')
})

it('loads a parser on Node only when a result needs it', () => {
  const script = `
    const { pack } = require('toonsmith/tools')
    const hasYaml = () => Object.keys(require.cache).some((path) => path.endsWith('yaml.cjs'))
    for (const text of ['[{"a":1}]', 'items:\\n- n: 1\\n  on: true\\n- n: 2\\n  on: true\\n']) pack(text), console.log(hasYaml())`
  expect(execFileSync(process.execPath, ['-e', script], { cwd: inRoot('.'), encoding: 'utf8' })).toBe('false\ntrue\n')
})
