import { expect, it } from 'vitest'
import { serve } from '../support/server.js'
import { texts } from '../support/session.js'

const get = texts(JSON.stringify(Array.from({ length: 300 }, (_, id) => ({ id, name: `user ${id}` }))))
const user = (token, sub) => ({ clientId: 'app', token, scopes: [], ...(sub && { extra: { sub } }) })

it.each([
  ['another user of the same client', user('token-1', 'ada'), user('token-2', 'bob'), false],
  ['the same user with a new token', user('token-1', 'ada'), user('token-2', 'ada'), true],
  ['another token, where no user is named', user('token-1'), user('token-2'), false],
  ['the same token', user('token-1'), user('token-1'), true],
  ['a caller without a token', user('token-1'), undefined, false],
])('decides whether %s may read a kept result', async (_, first, second, mayRead) => {
  const store = new Map()
  const [one, other] = await Promise.all(
    [first, second].map((authInfo) => serve({ get }, { maxTokens: 200, store }, { authInfo })),
  )
  const [, id] = /id="(\w+)"/.exec(await one.call('get'))
  expect((await other.call('toonsmith_more', { id, search: 'user 29' })).includes('match')).toBe(mayRead)
  expect(JSON.stringify([...store])).not.toContain('token-')
})
