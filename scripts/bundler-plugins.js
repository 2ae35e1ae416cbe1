import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'

const require = createRequire(import.meta.url)

/**
 * Leaves out Chevrotain's lexer, a quarter of its size. Our scanners are written by hand, and the parser needs only
 * this one constant of it.
 * @type {import('esbuild').Plugin}
 */
export const withoutLexer = {
  name: 'without-lexer',
  setup(builder) {
    builder.onLoad({ filter: /chevrotain.lib.src.scan.lexer_public\.js$/ }, () => ({
      contents: 'export const Lexer = { NA: /NOT_APPLICABLE/ }; export const LexerDefinitionErrorType = {}',
    }))
  },
}

/**
 * In the command, makes each of these packages load when one of its exports is first read. Converting JSON then pays
 * nothing for YAML, XML or CSV, while the library keeps plain imports that any bundler understands.
 * @type {import('esbuild').Plugin}
 */
export const lazyPackages = {
  name: 'lazy-packages',
  setup(builder) {
    const filter = /^(yaml|saxes|papaparse|fastest-levenshtein|node:child_process|gpt-tokenizer\/bpeRanks\/.*)$/
    builder.onResolve({ filter }, ({ path, namespace }) =>
      namespace === 'lazy' ? { path, external: true } : { path, namespace: 'lazy' },
    )
    builder.onLoad({ filter: /^/, namespace: 'lazy' }, ({ path }) => ({
      // The tokenizer is behind a dynamic import already; its CommonJS build only needs its default export unwrapped.
      contents: path.startsWith('gpt-tokenizer')
        ? `module.exports = require('${path}').default`
        : `for (const name of ${JSON.stringify(Object.keys(require(path)))})
             Object.defineProperty(exports, name, { enumerable: true, get: () => require('${path}')[name] })`,
    }))
  },
}

/**
 * Resolves `toonsmith` and its entries to the built library: bundled into the command, imported by the benchmark.
 * @param {boolean} external
 * @returns {import('esbuild').Plugin}
 */
export const builtLibrary = (external) => ({
  name: 'built-library',
  setup(builder) {
    builder.onResolve({ filter: /^toonsmith(\/|$)/ }, ({ path }) => {
      const file = `packages/core/dist/${path.split('/')[1] ?? 'index'}.js`
      return { path: external ? `../../${file}` : fileURLToPath(new URL(`../${file}`, import.meta.url)), external }
    })
  },
})
