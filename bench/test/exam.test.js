import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, it, onTestFinished } from 'vitest'
import { folderWith } from '../../packages/cli/test/support/command.js'
import { loadCorpus } from '../src/corpus/load-corpus.ts'
import { askEndpoint } from '../src/exam/ask-endpoint.ts'
import { describeMarks, markSheets, readReplies } from '../src/exam/mark.ts'
import { questionsFor } from '../src/exam/questions.ts'
import { buildSheets } from '../src/exam/sheets.ts'
import { seededRandom } from '../src/seeded-random.ts'
import { wilsonInterval } from '../src/statistics.ts'

const corpus = loadCorpus()
const sheets = buildSheets(corpus, 1)
const rightReply = ({ questions }) =>
  JSON.stringify(Object.fromEntries(questions.map(({ answer }, at) => [at + 1, answer])))

it('is seeded, covers every kind, and asks each format the same', () => {
  const ids = (seed) => buildSheets(corpus, seed).map(({ id }) => id)
  expect([ids(1), new Set(ids(1)).size]).toEqual([sheets.map(({ id }) => id), sheets.length])
  expect(ids(2)).not.toEqual(ids(1))
  const asked = (format) => sheets.filter((sheet) => sheet.format === format).flatMap(({ questions }) => questions)
  expect(asked('dense')).toEqual(asked('compact JSON'))
  expect(new Set(asked('dense').map(({ kind }) => kind)).size).toBe(8)
})

it('computes its answers from the data', () => {
  const rows = ['a', 'a', 'b', 'c'].map((team, id) => ({ id, team, ...(id > 0 && { due: id === 1 ? null : 5 }) }))
  const answers = {}
  const random = seededRandom(1)
  for (let draw = 0; draw < 100; draw++)
    for (const { text, answer } of questionsFor(rows, random)) answers[text] = answer
  expect(answers).toMatchObject({
    'In the top-level list, how many records have "team" equal to "a"?': 2,
    'In the top-level list, exactly one other record has the same "team" as the record whose "id" is 0. What is its "id"?': 1,
    'In the top-level list, take the record whose "id" is 0. Is its key "due" "absent", "null" or "set" to some other value?':
      'absent',
    'In the top-level list, take the record whose "id" is 1. Is its key "due" "absent", "null" or "set" to some other value?':
      'null',
  })
})

it('marks right, fenced, wrong and unreadable replies, with intervals', () => {
  const [sheet] = sheets
  const rights = (reply) => markSheets([sheet], new Map([[sheet.id, reply]])).filter(({ right }) => right).length
  expect([rights(`\`\`\`json\n${rightReply(sheet)}\n\`\`\``), rights('{"1": "wrong"}'), rights('I cannot')]).toEqual([
    sheet.questions.length,
    0,
    0,
  ])
  expect(wilsonInterval(8, 10).map((bound) => bound.toFixed(3))).toEqual(['0.490', '0.943'])
})

it('asks a mock endpoint, retries a busy one, and resumes after a refusal', async () => {
  const some = sheets.slice(0, 4)
  const statuses = [429, 500, 200, 200, 401, 200, 200]
  const server = createServer(async (request, response) => {
    const { messages } = await json(request)
    const sheet = some.find(({ prompt }) => prompt === messages[0].content)
    response.statusCode =
      request.url === '/v1/chat/completions' && request.headers.authorization === 'Bearer k' ? statuses.shift() : 404
    response.end(
      response.statusCode === 200
        ? JSON.stringify({ choices: [{ message: { content: rightReply(sheet) } }] })
        : 'refused',
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const endpoint = { url: `http://127.0.0.1:${server.address().port}/v1`, model: 'mock', key: 'k', retryMs: 1 }
  const answers = join(folderWith(), 'answers.jsonl')
  await expect(askEndpoint(some, endpoint, answers)).rejects.toThrow('refused (HTTP 401)')
  expect(readReplies(answers).size).toBe(2)
  await askEndpoint(some, endpoint, answers)
  expect(statuses).toEqual([])
  expect(describeMarks(markSheets(some, readReplies(answers)))).toMatch(/^dense +all +(\d+)\/\1 +100%/m)
})
