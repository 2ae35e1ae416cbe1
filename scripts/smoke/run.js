// Packs the library, installs it in an empty folder, and runs checks.js there on Node 22, 24 and 26, Bun and Chromium.
// The runtimes come from npm. Chromium must be on the PATH, or named by CHROMIUM.
import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'
import { chromium } from 'playwright-core'

const PASSED = 'smoke test passed'
const root = fileURLToPath(new URL('../..', import.meta.url))
const folder = mkdtempSync(join(tmpdir(), 'toonsmith-smoke-'))

/**
 * @param {string} cwd
 * @param {string} program
 * @param {string[]} args
 */
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim()

/**
 * @param {string} cwd
 * @param {string} name
 */
function install(cwd, name) {
  mkdirSync(cwd, { recursive: true })
  writeFileSync(join(cwd, 'package.json'), '{"type":"module"}')
  run(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--loglevel=error', name)
}

/**
 * @param {string} where
 * @param {string} printed
 * @param {string} wanted
 */
function expect(where, printed, wanted) {
  if (printed !== wanted) throw new Error(`${where} printed: ${printed}`)
  console.log(`${where}: ok`)
}

async function inChromium() {
  const [bundle] = buildSync({
    entryPoints: [join(folder, 'checks.js')],
    bundle: true,
    format: 'esm',
    write: false,
  }).outputFiles
  const executablePath = process.env.CHROMIUM ?? run(folder, 'which', 'chromium')
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-background-networking', '--disable-component-update'],
  })
  try {
    const page = await browser.newPage()
    const printed = Promise.race([
      page.waitForEvent('console').then((message) => message.text()),
      page.waitForEvent('pageerror').then(String),
    ])
    await page.addScriptTag({ content: bundle.text, type: 'module' })
    expect(`Chromium ${browser.version()}`, await printed, PASSED)
  } finally {
    await browser.close()
  }
}

try {
  run(root, 'npm', 'pack', '--loglevel=error', '--pack-destination', folder)
  install(folder, join(folder, readdirSync(folder)[0]))
  copyFileSync(join(root, 'scripts/smoke/checks.js'), join(folder, 'checks.js'))
  writeFileSync(join(folder, 'a.yaml'), '- a: 1\n')
  for (const runtime of ['node@22', 'node@24', 'node@26', 'bun@1']) {
    install(join(folder, runtime), runtime)
    const program = join(folder, runtime, 'node_modules/.bin', runtime.split('@')[0])
    expect(runtime, run(folder, program, 'checks.js'), PASSED)
    expect(`the command on ${runtime}`, run(folder, program, 'node_modules/.bin/toonsmith', 'a.yaml'), '[1]{a}:\n  1')
  }
  await inChromium()
} finally {
  rmSync(folder, { recursive: true, force: true })
}
