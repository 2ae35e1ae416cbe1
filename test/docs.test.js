import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { decode } from 'toonsmith'
import { expect, it } from 'vitest'
import { syntaxDiagrams } from '../bench/src/syntax-diagrams.ts'
import { readConfig } from '../packages/cli/src/proxy/read-config.ts'
import { folderWith, inRoot } from '../packages/cli/test/support/command.js'
import { SETTINGS } from '../packages/core/src/settings/table.ts'
import { inShell, runExample } from './support/examples.js'

const read = (path) => readFileSync(inRoot(path), 'utf8')
const pages = [
  'README.md',
  'CHANGELOG.md',
  'bench/exam/README.md',
  'bench/trial/README.md',
  ...['docs', 'spec'].flatMap((folder) =>
    readdirSync(inRoot(folder))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `${folder}/${name}`),
  ),
]
const blocks = (language) =>
  pages.flatMap((page) =>
    [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => ({
      page,
      code,
    })),
  )

it.each(blocks('js'))('runs an example of $page (%#)', ({ code }) => {
  expect(code).toContain('// =>')
  expect(runExample(code)).toMatchObject({ status: 0, stderr: '' })
})

const commands = blocks('console').flatMap(({ code }) => code.split(/^\$ /m).slice(1))
it.each(commands.map((each) => [each.split('\n')[0], each.slice(each.indexOf('\n') + 1)]))(
  'runs %s',
  (line, output) => {
    expect(inShell(line).stdout).toBe(output)
  },
)

it.each(blocks('dense'))('decodes the example of $page as it says', ({ page, code }) => {
  const value = decode(code)
  expect(`${JSON.stringify((value.issues ?? value).at(-1))}\n`).toBe(
    blocks('json').find((block) => block.page === page).code,
  )
})

it.each(blocks('folded'))('unfolds the example of $page as it says', ({ page, code }) => {
  expect(
    blocks('text')
      .filter((block) => block.page === page)
      .map((block) => block.code),
  ).toContain(decode(code))
})

it('shows a proxy config that is accepted', async () => {
  const { code } = blocks('json').find((block) => block.code.includes('"defaults"'))
  expect(await readConfig(join(folderWith({ 'c.json': code }), 'c.json'))).toEqual(JSON.parse(code))
})

it.each(pages)('has no broken link in %s', (page) => {
  for (const [, file, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
    const target = file ? join(dirname(page), file) : page
    expect([target, existsSync(inRoot(target))]).toEqual([target, true])
    if (anchor) expect(read(target).toLowerCase().replace(/[,.`]/g, '').replaceAll(' ', '-')).toContain(`#-${anchor}\n`)
  }
})

it.each(Object.keys(SETTINGS))('explains every option of the group %s', (group) => {
  const manual = ['tool-servers', 'asking', 'library'].map((page) => read(`docs/${page}.md`)).join()
  for (const name of Object.keys(SETTINGS[group])) expect(manual).toMatch(new RegExp(`^\\|[^|]*\`${name}[\`(]`, 'm'))
})

it('explains every error code', () => {
  for (const [, code] of read('packages/core/src/errors/error-code.ts').matchAll(/'(\w+)'/g))
    expect(read('docs/errors.md')).toContain(`\`${code}\``)
})

it('has syntax diagrams of the present grammar', () => {
  expect(read('spec/syntax-diagrams.html')).toBe(syntaxDiagrams())
})

/** What jq 1.8.2, yq 4.53 and Miller 6.21 print for the lines of the manual's table. */
const THEIRS = JSON.parse(read('test/everyday-lines.json'))
const everydayLines = [...read('docs/command.md').matchAll(/^\| `((?:jq|yq|mlr) .*?)` \| `(toonsmith .*)` \|$/gm)].map(
  (row) => row.slice(1).map((line) => line.replaceAll('\\|', '|')),
)

it('has every everyday line in the manual', () => {
  expect(everydayLines.map(([theirs]) => theirs)).toEqual(Object.keys(THEIRS))
})

it.each(everydayLines)('prints what %s prints', (theirs, ours) => {
  expect(inShell(ours, 'examples')).toMatchObject({ status: 0, stdout: THEIRS[theirs] })
})
