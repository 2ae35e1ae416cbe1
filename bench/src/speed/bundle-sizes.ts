import { gzipSync } from 'node:zlib'
import { buildSync } from 'esbuild'
import { inRoot } from '../locations.js'

/** Of a minified browser bundle. */
export interface BundleSize {
  name: string
  bytes: number
  gzipped: number
}

const BUNDLES: [name: string, entry: string, names: string, define?: Record<string, string>][] = [
  ['toonsmith', 'index', '*'],
  ['toonsmith/formats', 'formats', '*'],
  ['toonsmith/tokens', 'tokens', '*'],
  ['toonsmith/tools', 'tools', '*'],
  ['wrapServer alone, as in a Worker', 'tools', '{ wrapServer }'],
  ['absorb alone', 'tools', '{ absorb }'],
  ['pack, with TOONSMITH_NO_VOCABULARY defined', 'tools', '{ pack }', { TOONSMITH_NO_VOCABULARY: 'true' }],
]

export function measureBundles(): BundleSize[] {
  return BUNDLES.map(([name, entry, names, define]) => {
    const stdin = { contents: `export ${names} from './${entry}.js'`, resolveDir: inRoot('packages/core/dist') }
    const [{ contents }] = buildSync({
      stdin,
      define,
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
      logLevel: 'error',
    }).outputFiles
    return { name, bytes: contents.length, gzipped: gzipSync(contents).length }
  })
}
