import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, it } from 'vitest'
import { folderWith, inRoot } from '../packages/cli/test/support/command.js'

const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund']
// Without the settings that `npm test` hands down, which would point npm back at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
)
env.NODE_EXTRA_CA_CERTS = env.CERTIFICATES_FOR_NPM
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim()

const TYPED_USE = (name) => `
import { decode, encode, type JsonValue, ToonDecodeError, type EncodeOptions } from '${name}'
import { readAs } from '${name}/formats'
import { compare } from '${name}/tokens'
import { pack } from '${name}/tools'
const options: EncodeOptions = { delimiter: '|', replacer: (_key, value) => value }
export const value: JsonValue = decode(encode(readAs('csv', 'a'), options))
export const figures: number[] = [pack(value).tokens, compare(value).formats[0].ratio, new ToonDecodeError('m').line ?? 0]
// @ts-expect-error
encode(1, { delimiter: ';' })`

function expectLibrary(cwd, name) {
  const use =
    "console.log(lib.decode(lib.encodeDense([1])), formats.readAs('yaml', 'a: 1').a, tokens.countTokens('a'), tools.pack([1]).text)"
  const entries = Object.entries({
    lib: name,
    formats: `${name}/formats`,
    tokens: `${name}/tokens`,
    tools: `${name}/tools`,
  })
  writeFileSync(
    join(cwd, 'a.mjs'),
    `${entries.map(([as, from]) => `import * as ${as} from '${from}'\n`).join('')}${use}`,
  )
  writeFileSync(
    join(cwd, 'a.cjs'),
    `${entries.map(([as, from]) => `const ${as} = require('${from}')\n`).join('')}${use}`,
  )
  writeFileSync(join(cwd, 'a.mts'), TYPED_USE(name))
  for (const file of ['a.mjs', 'a.cjs']) expect(run(cwd, process.execPath, file)).toBe('[ 1 ] 1 1 [1]')
  expect(
    run(
      cwd,
      inRoot('node_modules/.bin/tsc'),
      '--strict',
      '--noEmit',
      '--module',
      'nodenext',
      '--target',
      'es2022',
      'a.mts',
    ),
  ).toBe('')
}

function expectCommand(cwd) {
  writeFileSync(join(cwd, 'a.csv'), 'id,name\n1,Ada\n')
  expect(run(cwd, join(cwd, 'node_modules/.bin/toonsmith'), 'a.csv', '--stats')).toBe('[1]{id,name}:\n  1,Ada')
}

/** The checkout's files as they are now, committed in a repository of their own. */
function freshRepository() {
  const folder = folderWith()
  for (const file of run(inRoot(''), 'git', 'ls-files', '-co', '--exclude-standard').split('\n')) {
    if (existsSync(inRoot(file))) cpSync(inRoot(file), join(folder, file))
  }
  run(folder, 'git', 'init')
  run(folder, 'git', 'add', '.')
  run(folder, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Copy')
  return folder
}

/** Packs what is built, from a copy, since packing in place would rebuild it under the other tests. */
function tarballOf(path, files) {
  const folder = folderWith()
  for (const file of files) cpSync(inRoot(join(path, file)), join(folder, file), { recursive: true })
  run(folder, 'npm', 'pkg', 'delete', 'scripts', 'workspaces')
  return join(folder, run(folder, 'npm', 'pack', '--silent'))
}

it.each([
  ['a tarball', () => tarballOf('', ['package.json', 'packages', 'docs', 'examples', 'spec'])],
  ['a git URL', () => `git+${pathToFileURL(freshRepository())}`],
])('installs from %s, outside the checkout', { timeout: 600_000 }, (_, source) => {
  const cwd = folderWith({ 'package.json': '{}' })
  run(cwd, 'npm', ...INSTALL, source())
  expectCommand(cwd)
  expectLibrary(cwd, 'toonsmith')
})

it('installs the library alone', { timeout: 600_000 }, () => {
  const cwd = folderWith({ 'package.json': '{}' })
  run(cwd, 'npm', ...INSTALL, tarballOf('packages/core', ['package.json', 'dist']))
  expectLibrary(cwd, '@toonsmith/core')
})
