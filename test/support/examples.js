import { spawnSync } from 'node:child_process'
import { COMMAND, inRoot } from '../../packages/cli/test/support/command.js'

/** Runs a program of the docs, in which `// =>` states the value of its line. */
export function runExample(code) {
  const checked = `import assert from 'node:assert'\n${code.replace(/^(.*) \/\/ => (.*)$/gm, ';assert.deepStrictEqual($1, $2)')}`
  return spawnSync(process.execPath, ['--input-type=module', '-e', checked], { cwd: inRoot(''), encoding: 'utf8' })
}

export const inShell = (line, folder = '') =>
  spawnSync('sh', ['-c', `toonsmith() { "${process.execPath}" "${COMMAND}" "$@"; }; ${line}`], {
    cwd: inRoot(folder),
    encoding: 'utf8',
  })
