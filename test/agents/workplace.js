// A project and a home folder for an agent, with the settings that docs/agents.md gives.
import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { after } from 'node:test'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

export const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
const PAGE = readFileSync(inRoot('docs/agents.md'), 'utf8')

export const documented = (language) => new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'ms').exec(PAGE)[1]
export const RUN = /`(toonsmith run .* --) COMMAND`/.exec(documented('text'))[1]
export const ROWS = JSON.stringify(
  Array.from({ length: 20 }, (_, id) => ({ id, state: 'open', name: `part ${id * 7}` })),
  null,
  2,
)

/** `node tests.js COUNT` passes that many tests, with one odd line in the middle. With `fail`, that test fails. */
const TESTS = `
const [count, fails] = process.argv.slice(2)
for (let at = 0; at < count; at++) {
  const name = 'tests/test_orders.py::test_' + (at * 7919).toString(36)
  if (at !== count >> 1) console.log(name + ' PASSED')
  else if (fails) console.log(name + ' FAILED\\nAssertionError: expected 4512 but got 4215')
  else console.log('WARNING: the certificate expires in 3 days')
}
console.log(fails ? '1 failed' : 'all passed')
process.exitCode = fails ? 1 : 0
`

/** @param files More files, by their paths from the folder that holds `home` and `project`. */
export function workplace(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'toonsmith-agent-')))
  after(() => rmSync(root, { recursive: true, force: true }))
  const command = `"${process.execPath}" "${inRoot('packages/cli/dist/toonsmith.cjs')}" "$@"`
  const all = {
    'bin/toonsmith': `#!/bin/sh\nif [ "$1" = hook ]; then { cat; echo; } | tee -a "${root}/events.jsonl" | ${command}; else exec ${command}; fi\n`,
    'home/.profile': `PATH="${root}/bin:${dirname(process.execPath)}:$PATH"\n`,
    'project/tests.js': TESTS,
    'project/rows.js': `console.log(${JSON.stringify(ROWS)})\n`,
    'project/parts.json': `${ROWS}\n`,
    ...files,
  }
  for (const [path, text] of Object.entries(all)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), text, { mode: 0o755 })
  }
  const bare = { HOME: join(root, 'home'), PATH: `${root}/bin:${dirname(process.execPath)}:/usr/bin:/bin` }
  return {
    root,
    /** The program gets no environment but these and `env`. */
    run(program, args, env) {
      const running = promisify(execFile)(program, args, {
        cwd: join(root, 'project'),
        env: { ...bare, ...env },
        timeout: 240_000,
      })
      running.child.stdin.end()
      return running
    },
  }
}
