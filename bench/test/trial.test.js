import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, it, onTestFinished } from 'vitest'
import { folderWith } from '../../packages/cli/test/support/command.js'
import { Sitting, startSitting } from '../src/trial/by-commands.js'
import { NATIVE, sitByEndpoint } from '../src/trial/by-endpoint.js'
import { ownTasks } from '../src/trial/own-tasks.js'
import { readSteps } from '../src/trial/record.js'
import { costOf, outcomesOf } from '../src/trial/scores.js'
import { isRight } from '../src/trial/task.js'

const tasks = ownTasks().filter(({ tool }) => tool === 'noaa_weather')
const WETTEST = '.days | max_by(.precipitation).date'

it.each([
  ['1,200', 1200, true],
  ['', 0, false],
  ['"Werder Bremen"', 'Werder Bremen', true],
  ['b, a', ['a', 'b'], true],
  ['a, b, c', ['a', 'b'], false],
])('marks %j against %j as %s', (given, answer, right) => expect(isRight(given, { answer })).toBe(right))

it('charges each request for the context, what is new, and what is written', () => {
  const [first, second] = [0.1 * 1000 + 5 * 10, 0.1 * 1000 + 1.25 * (10 + 200) + 5 * 2]
  expect(
    costOf(
      [
        [10, 200],
        [2, 0],
      ],
      1000,
    ),
  ).toBe(first + second)
})

it('lets a model sit by commands, and answers in one about what another cut', async () => {
  const folder = folderWith()
  startSitting(folder, { setting: 'budget' })
  const sitting = () => new Sitting(folder, () => tasks)
  expect(await sitting().ask()).toMatch(/toonsmith_more.*\nQuestion 1 of 2: /)
  const [, id] = /id="(\w+)"/.exec(await sitting().call('noaa_weather', { query: 'batch-1' }))
  expect(await sitting().answer(await sitting().call('toonsmith_more', { id, jq: WETTEST }))).toMatch(/^Question 2/)
  await sitting().answer('none')
  expect(outcomesOf(readSteps(join(folder, 'record.jsonl')), tasks)).toMatchObject([
    { group: 'new tool', right: true, calls: 2 },
    { group: 'known tool', right: false, calls: 0 },
  ])
})

it('lets an endpoint sit, and does not ask again what it has answered', async () => {
  let requests = 0
  const server = createServer(async (request, response) => {
    requests++
    const { role, content } = (await json(request)).messages.at(-1)
    const call = { name: 'noaa_weather', arguments: JSON.stringify({ query: 'batch-1', jq: WETTEST }) }
    const message = role === 'tool' ? { content } : { tool_calls: [{ id: 'a', function: call }] }
    response.end(JSON.stringify({ choices: [{ message: { role: 'assistant', ...message } }] }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  const sitter = {
    endpoint: { url: `http://127.0.0.1:${server.address().port}`, model: 'm' },
    manner: NATIVE,
    mostCalls: 3,
  }
  const record = join(folderWith(), 'record.jsonl')
  for (const _ of [1, 2]) await sitByEndpoint(tasks.slice(0, 1), ['budget'], sitter, record)
  expect(outcomesOf(readSteps(record), tasks)).toMatchObject([{ right: true, calls: 1 }])
  expect(requests).toBe(2)
})
