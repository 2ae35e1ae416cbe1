import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'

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
 * Makes each of these packages load when one of its exports is first read. Writing JSON then pays nothing for YAML, XML
 * or patterns, while the source keeps plain imports.
 * @param {string[]} names
 * @param {string} loaders A module whose default export has, for each name, a function that loads the package.
 * @returns {import('esbuild').Plugin}
 */
export const lazyPackages = (names, loaders) => ({
  name: 'lazy-packages',
  setup(builder) {
    builder.onResolve({ filter: /^[^.]|\.cjs$/ }, ({ path, namespace }) => {
      if (path === 'loaders') return { path, namespace: 'loaders' }
      if (namespace === 'loaders') return { path, external: true }
      return names.includes(path) ? { path, namespace: 'lazy' } : undefined
    })
    builder.onLoad({ filter: /^/, namespace: 'loaders' }, () => ({ contents: loaders }))
    builder.onLoad({ filter: /^/, namespace: 'lazy' }, ({ path }) => ({
      contents: `let loaded
        for (const name of ${JSON.stringify(Object.keys(require(path)))})
          Object.defineProperty(exports, name, { enumerable: true, get: () => (loaded ??= require('loaders').default['${path}']())[name] })`,
    }))
  },
})

/**
 * In the command, leaves the tables of Chinese, Japanese and Korean encodings in a file that loads on first use.
 * @type {import('esbuild').Plugin}
 */
export const encodingTablesApart = {
  name: 'encoding-tables-apart',
  setup(builder) {
    builder.onLoad({ filter: /multi-byte\.encodings\.json$/ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: 'copy',
    }))
  },
}

/**
 * In the command, leaves the program of jq in a file that is read on first use.
 * @type {import('esbuild').Plugin}
 */
export const jqProgramApart = {
  name: 'jq-program-apart',
  setup(builder) {
    builder.onResolve({ filter: /^#jq$/ }, ({ path }) => ({ path, namespace: 'jq' }))
    builder.onLoad({ filter: /^/, namespace: 'jq' }, () => ({
      contents: `export const loadProgram = async () =>
        process.getBuiltinModule('node:fs').readFileSync(new URL('jq-program.cjs', import.meta.url), 'utf8')`,
    }))
  },
}

/**
 * Resolves `toonsmith` and its entries to the built library, so that the benchmark measures what users install.
 * @type {import('esbuild').Plugin}
 */
export const builtLibrary = {
  name: 'built-library',
  setup(builder) {
    builder.onResolve({ filter: /^toonsmith(\/(formats|jq|tokens|tools))?$/ }, ({ path }) => ({
      path: `../../packages/core/dist/node/${path.split('/')[1] ?? 'index'}.js`,
      external: true,
    }))
    builder.onResolve({ filter: /^#jq$/ }, () => ({ path: '../../packages/core/dist/jq-on-node.js', external: true }))
  },
}
