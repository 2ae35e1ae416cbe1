// Builds the playground as one HTML file that fetches nothing.
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { vocabulariesInCode } from '../built-vocabularies.js'
import { withoutLexer } from '../bundler-plugins.js'

const root = fileURLToPath(new URL('../..', import.meta.url))
/** @param {string} path */
const read = (path) => readFileSync(join(root, path), 'utf8')

function samples() {
  /** @type {{ name: string, stdout: string, stderr: string }[]} */
  const shell = JSON.parse(read('bench/recordings/shell.json'))
  /** @param {string} name */
  const printed = (name) => shell.flatMap((each) => (each.name === name ? each.stdout + each.stderr : [])).join('')
  return {
    issues: read('examples/issues.json'),
    'lint report': read('bench/corpus/biome-diagnostics.json'),
    'SQL rows': printed('sqlite-json'),
    'file listing': printed('ls-la'),
    'server log': printed('http-log'),
  }
}

/**
 * @param {string} file
 * @param {Record<string, unknown>} constants
 */
async function bundle(file, constants = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(root, 'packages/playground/src', file)],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    plugins: [withoutLexer, vocabulariesInCode],
    ...{ bundle: true, minify: true, write: false, target: 'es2023', logLevel: 'error' },
  })
  return outputFiles[0].text
}

/** @param {string} path */
export async function buildPlayground(path) {
  const code = await bundle('main.ts', { WORKER_SOURCE: await bundle('worker.ts'), SAMPLES: samples() })
  // In a script element, `<!--` changes how the browser looks for the element's end. We have it only in strings.
  const script = code.replaceAll('<!--', '\\x3c!--')
  const style = await bundle('page.css')
  /** @param {string} text */
  const only = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`
  const policy = `default-src 'none'; script-src ${only(script)}; style-src ${only(style)}; worker-src blob:; form-action 'none'; base-uri 'none'`
  const page = read('packages/playground/src/page.html')
    .replace(
      '<!-- head -->',
      () => `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style>`,
    )
    .replace('<!-- script -->', () => `<script>${script}</script>`)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, page)
}
