// The examples that the user docs of 18a8d01 showed. Each still works, or CHANGELOG.md has its step.
import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { inRoot } from '../../packages/cli/test/support/command.js'
import { inShell, runExample } from '../support/examples.js'

const EXAMPLES = JSON.parse(readFileSync(inRoot('test/stored/18a8d01/doc-examples.json'), 'utf8'))

/** The file that this example named has moved. */
const withTodaysPaths = (line) =>
  line.replaceAll('spec/fixtures/stored/0.1.dense', 'test/stored/779f5e2/documents/value.dense')

/** By words of an example that now prints something else: words of the step that says so. */
const STEPS = {
  'toonsmith pack --fold | head -4': 'A result now has its own legend',
  'toonsmith compare ': "It now counts each result's own legend",
  'next: offset=${page.nextOffset}': 'the text names no next one',
  'go-test-verbose.txt': 'does not count what passed',
  '--keep overview': 'its layout has changed',
}

const stepFor = (code) => Object.entries(STEPS).find(([words]) => code.includes(words))?.[1]
const inLanguage = (wanted) => EXAMPLES.filter(({ language }) => language === wanted)

it.each(Object.values(STEPS))('has the step "%s" in the changelog', (words) => {
  expect(readFileSync(inRoot('CHANGELOG.md'), 'utf8')).toContain(words)
})

it.each(inLanguage('js').filter(({ code }) => !stepFor(code)))('runs a program of $page (%#)', ({ code }) => {
  expect(runExample(code)).toMatchObject({ status: 0, stderr: '' })
})

it.each(inLanguage('console'))('runs a command of $page (%#)', ({ code }) => {
  const [line, ...output] = withTodaysPaths(code).split('\n')
  const { stdout, status } = inShell(line)
  expect(status).toBe(0)
  if (!stepFor(code)) expect(stdout).toBe(output.join('\n'))
})
