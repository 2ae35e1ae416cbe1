import { readFileSync } from 'node:fs'
import { countTokens } from 'toonsmith/tokens'
import { expect, it } from 'vitest'
import { loadCorpus } from '../src/corpus/load-corpus.ts'
import { markSittings } from '../src/exam/sittings.ts'
import { inRoot } from '../src/locations.ts'
import { accuracyFinding } from '../src/report/accuracy-sections.ts'
import { dotPlot } from '../src/report/dot-plot.ts'
import { speedFinding } from '../src/report/speed-sections.ts'
import { tokenFinding } from '../src/report/token-sections.ts'
import { billFinding, traceFinding } from '../src/report/trace-sections.ts'
import { CONTENDERS, readsBack } from '../src/tokens/contenders.ts'
import { measureTokens } from '../src/tokens/measure-tokens.ts'

const read = (path) => readFileSync(inRoot(path), 'utf8')
const results = measureTokens(loadCorpus(), { o200k_base: (text) => countTokens(text) })

it('publishes the token figures that the code gives now', () => {
  expect(results.documents.length).toBeGreaterThanOrEqual(20)
  expect(read('docs/benchmarks.md')).toContain(tokenFinding(results))
})

it("shows in the README a real document's true counts", () => {
  const { o200k_base: tokens } = results.documents.find(({ name }) => name === 'github-labels').tokens
  expect(read('README.md')).toContain(
    `${tokens['compact JSON']} tokens as compact JSON, ${tokens.TOON} as TOON and ${tokens.dense} as dense`,
  )
})

it('notices a text that does not read back', () => {
  const xml = CONTENDERS.find(({ name }) => name === 'XML')
  expect([{ a: '1' }, { a: 1 }].map((value) => readsBack(xml, xml.write(value), value))).toEqual([true, false])
})

it('publishes the accuracy that the committed answers earn', () => {
  for (const sitting of markSittings()) {
    expect(sitting.unanswered).toBe(0)
    expect(read('docs/benchmarks.md')).toContain(accuracyFinding(sitting))
  }
})

it.each([
  [1.64, false],
  [2.05, false],
  [74, true],
  [0.4, true],
])('draws an axis that covers %d', (value, log) => {
  const { body } = dotPlot({ rows: [{ label: 'a', value }], baseline: 'b', log })
  const ticks = [...body.matchAll(/x="([\d.]+)%"[^>]*"middle"[^>]*>\d/g)].map(([, x]) => Number(x))
  const dot = Number(/cx="([\d.]+)%"/.exec(body)[1])
  expect([dot >= ticks[0], dot <= ticks.at(-1), ticks.at(-1)]).toEqual([true, true, 96])
})

it('gives the saved figures of the public traces and of speed, in the README and the report', () => {
  const [traces, { codec }] = ['traces', 'speed'].map((name) => JSON.parse(read(`bench/results/${name}.json`)))
  for (const finding of [traceFinding(traces), billFinding(traces), speedFinding(codec)])
    for (const page of ['README.md', 'docs/benchmarks.md']) expect(read(page)).toContain(finding)
})
