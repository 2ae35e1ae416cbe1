import { decode } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { expect, it } from 'vitest'
import { loadCorpus } from '../src/corpus/load-corpus.ts'
import { loadShell } from '../src/corpus/shell-commands.ts'
import { markSheets } from '../src/exam/mark.ts'
import { nestedQuestions } from '../src/exam/nested-questions.ts'
import { buildPaper } from '../src/exam/paper.ts'
import { blindShare, describeMarks, scoresOf } from '../src/exam/scores.ts'
import { sheetsOf } from '../src/exam/sheets.ts'
import { tableQuestions } from '../src/exam/table-questions.ts'
import { textQuestions } from '../src/exam/text-questions.ts'
import { pairedInterval, wilsonInterval } from '../src/statistics.ts'

const paperFor = (options) => buildPaper(loadCorpus(), loadShell(), options)
const answersOf = (kinds) =>
  Object.fromEntries(Object.values(kinds).flatMap((kind) => kind.map(({ text, answer }) => [text, answer])))

it('is seeded, covers every kind, and asks each format the same', () => {
  const sheets = sheetsOf(paperFor({ seed: 1 }))
  const ids = (seed) => sheetsOf(paperFor({ seed })).map(({ id }) => id)
  const own = sheets.map(({ id }) => id)
  expect([ids(1), new Set(own).size]).toEqual([own, sheets.length])
  expect(ids(2)).not.toEqual(own)
  const asked = (format) => sheets.filter((sheet) => sheet.format === format).flatMap(({ questions }) => questions)
  expect([asked('dense with legend'), asked('folded')]).toEqual([asked('compact JSON'), asked('plain text')])
  expect(['dense', 'folded'].map((format) => new Set(asked(format).map(({ kind }) => kind)).size)).toEqual([11, 3])
})

it('gives a small model short documents, and one question at a time', () => {
  const sheets = sheetsOf(paperFor({ seed: 1, short: true }))
  expect(new Set(sheets.map(({ questions }) => questions.length))).toEqual(new Set([1]))
  expect(Math.max(...sheets.map(({ prompt }) => countTokens(prompt)))).toBeLessThan(1000)
})

it('computes its answers about records from the data', () => {
  const rows = ['a', 'a', 'b', 'c'].map((team, id) => ({ id, team, ...(id > 0 && { due: id === 1 ? null : 5 }) }))
  const state = (id) =>
    `In the top-level list, take the record whose "id" is ${id}. Is its key "due" "absent", "null" or "set" to some other value?`
  expect(answersOf(tableQuestions(rows))).toMatchObject({
    'In the top-level list, how many records have "team" equal to "a"?': 2,
    'In the top-level list, exactly one other record has the same "team" as the record whose "id" is 0. What is its "id"?': 1,
    'In the top-level list, what is the sum of "id" over all records?': 6,
    [state(0)]: 'absent',
    [state(1)]: 'null',
  })
})

it('asks for deep values and inner keys', () => {
  const value = { issues: [7, 8].map((id) => ({ id, user: { name: `u${id}`, age: id * 5 } })) }
  expect(answersOf(nestedQuestions(value))).toMatchObject({
    'What is the value at "issues" > the record whose "id" is 8 > "user" > "age"?': 40,
    'Which keys has the object at "issues" > the record whose "id" is 7 > "user"? Give a list.': ['name', 'age'],
  })
})

it('asks of text only what folding has changed', () => {
  const rows = ['alpha', 'beta', 'gamma', 'delta', 'omega'].map((name) => `${name}.ts\n`).join('')
  const folded = `~folded\nStarted docs/intro.md\n~[5] copied packages/core/src/{} without errors\n${rows}~end`
  const answers = answersOf(textQuestions(decode(folded), folded))
  expect(answers).toMatchObject({
    'One line holds "beta.ts". Give that whole line, exactly as the program printed it.':
      'copied packages/core/src/beta.ts without errors',
    'One path ends in "gamma.ts". Give that whole path, as the program printed it.': 'packages/core/src/gamma.ts',
    'How many of the lines that the program printed hold "copied"?': 5,
  })
  expect(Object.keys(answers).join()).not.toMatch(/intro|Started/)
})

const questions = [5, 'a  b', ['x', 'y'], null].map((answer, at) => ({ kind: 'look-up', text: `Q${at}`, answer }))
const sheets = sheetsOf({
  passages: [{ document: 'd', versions: ['JSON', 'dense'].map((format) => ({ format, text: format })), questions }],
})
const marksOf = (...replies) => markSheets(sheets, new Map(replies.map((reply, at) => [sheets[at].id, reply])))

it.each([
  ['```json\n{"1": "5", "2": "a  b", "3": ["y", "x"], "4": null}\n```', [true, true, true, true]],
  ['{"1": 6, "2": "a b", "3": ["x"]}', [false, false, false, false]],
  ['{"3": "x, y"}', [false, false, true, false]],
  [JSON.stringify({ 1: '{"size":5}}', 2: 'note: "a  b"', 4: 'not null' }), [true, true, false, false]],
  ['{"1": "size: 15"}', [false, false, false, false]],
  ['I cannot', [false, false, false, false]],
])('marks %j', (reply, rights) => {
  expect(marksOf(reply).map(({ right }) => right)).toEqual(rights)
})

it('pairs each format with its baseline, question by question', () => {
  const marks = marksOf('{"1": 5, "2": "a  b", "4": null}', '{"1": 5, "3": ["x", "y"]}')
  expect(scoresOf(marks)).toMatchObject([
    { right: 3, difference: undefined },
    { right: 2, difference: { value: -0.25 } },
  ])
  expect(describeMarks(marks)).toMatch(/^dense +2\/4 +50% +-25.0 +-\d+\.\d to \+\d+\.\d$[\s\S]*^look-up +4 +3 +2$/m)
  expect(describeMarks(marks)).toMatch(/^look-up +-25 \(-\d+ to \+\d+\)$/m)
})

it('knows what guessing earns', () => {
  const marks = ['1', '1', '2', '3'].map((answer, at) => ({ format: 'JSON', kind: at < 3 ? 'count' : 'sum', answer }))
  expect(blindShare(marks, 'JSON')).toBe(0.75)
})

it('gives the intervals that Wilson and Newcombe published', () => {
  const pairs = (...counts) => counts.flatMap((count, at) => Array(count).fill([at < 2, at % 2 === 0]))
  const intervals = [wilsonInterval(8, 10), pairedInterval(pairs(36, 12, 2, 0)), pairedInterval(pairs(20, 12, 2, 16))]
  expect(intervals.flat().map((bound) => bound.toFixed(4))).toEqual([
    '0.4902',
    '0.9433',
    '0.0569',
    '0.3404',
    '0.0562',
    '0.3292',
  ])
})
