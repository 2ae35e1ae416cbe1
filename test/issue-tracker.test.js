import { countTokens } from 'toonsmith/tokens'
import { lintTools, unpack } from 'toonsmith/tools'
import { expect, it } from 'vitest'
import { connect, inRoot } from '../packages/cli/test/support/command.js'

async function tracker() {
  const client = await connect([inRoot('examples/issue-tracker.js')])
  const call = async (name, args) => {
    const { content, isError } = await client.callTool({ name, arguments: args })
    return { text: content[0].text, isError }
  }
  return { client, call }
}

it('advertises its real schemas, and passes the linter', async () => {
  const listed = await (await tracker()).client.listTools()
  expect(listed.tools[0].inputSchema.properties.state.enum).toEqual(['open', 'completed'])
  expect(lintTools(listed).findings).toEqual([])
})

it('mends arguments that the SDK would have refused', async () => {
  const { text } = await (await tracker()).call('list_issues', { status: 'Done', offset: '0', verbose: true })
  expect(text).toMatch(/^30 issues: 30 completed\nnow: .*\nArguments mended: status → state/)
  expect(text).toContain('urgent')
})

it('pages every issue once, within its budget', async () => {
  const { call } = await tracker()
  const ids = []
  for (let offset = '0'; offset; ) {
    const { text } = await call('list_issues', { offset: Number(offset) })
    expect(countTokens(text)).toBeLessThanOrEqual(600)
    ids.push(...unpack(/^(?:~dense$|\[).*(?=\nNext: )/ms.exec(text)[0]).map(({ id }) => id))
    offset = /next: offset=(\d+)/.exec(text)?.[1]
  }
  expect([ids.length, new Set(ids).size]).toEqual([120, 120])
})

it('says what it cut, what went wrong, and guesses at nothing when deleting', async () => {
  const { call } = await tracker()
  expect((await call('get_issue', { id: 'PROD-504' })).text).toMatch(/^body cut: [\d,]+ of 12,291 characters/)
  expect(await call('get_issue', { id: 'X' })).toEqual({
    isError: true,
    text: expect.stringMatching(/^Error: .*\nExpected: .*\nExample: .*\nNext: /),
  })
  expect((await call('delete_issue', { ID: 'PROD-500', intent: 'Duplicate' })).isError).toBe(true)
  expect((await call('delete_issue', { id: 'PROD-500', reason: 'Duplicate' })).text).toContain('Deleted PROD-500.')
})
