// What a model is sent, through each framework's real loop. run.js starts this.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { countTokens } from 'toonsmith/tokens'
import { LOOPS, OPTIONS } from './loops.js'
import { startMock } from './mock-model.js'

for (const [name, loop] of Object.entries(LOOPS)) {
  test(name, async (t) => {
    const call = (tool, input) => ({ name: name === 'Claude Agent SDK' ? `mcp__people__${tool}` : tool, input })
    const mock = await startMock({
      'Main task': {
        list: () => call('list_users', { team: 'a', jq: null }),
        filtered: () => call('list_users', { team: 'a', jq: '.users | map(select(.id > 891)) | length' }),
        answer: ({ list }) => call('toonsmith_more', { id: /id="(\w+)"/.exec(list)?.[1], jq: '.users[431].name' }),
        failure: () => call('get_user', { id: 9999 }),
      },
    })
    await loop(mock.url, 'Main task')
    const { results, request } = mock.seen['Main task']
    const listed = JSON.parse(request).tools.map((tool) => tool.function ?? tool)
    const {
      parameters,
      input_schema: schema = parameters,
      strict,
    } = listed.find((tool) => tool.name.endsWith('list_users'))

    await t.test('offers jq, in a way that strict mode takes', () => {
      assert.ok(schema.properties.jq && schema.properties.team, JSON.stringify(schema))
      if (strict)
        assert.deepEqual(
          [schema.required, schema.properties.jq.type],
          [
            ['team', 'jq'],
            ['string', 'null'],
          ],
        )
    })
    await t.test('sends a short result', () => {
      assert.match(results.list, /^overview of 900 users/m)
      assert.ok(countTokens(results.list) <= OPTIONS.maxTokens, results.list)
    })
    await t.test('sends no omitted field', () => assert.doesNotMatch(request, /hunter2/))
    await t.test('answers a filter in the call', () => assert.match(results.filtered, /^8$/m))
    await t.test('answers a question', () => assert.match(results.answer, /^user 3017$/m))
    await t.test('gives a failure in three parts', () => {
      assert.match(results.failure, /^Error: .*\nExpected: .*\nNext: /)
      if (!name.includes('hides')) assert.match(results.failure, /^Error: No user 9999\n/)
    })
  })
}
