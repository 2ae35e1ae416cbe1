import { decode, encodeDense, LEGEND } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { expect, it } from 'vitest'
import { corpusFiles } from '../../support/corpus.js'
import { canonical, thrown } from '../../support/outcomes.js'

const users = ['mira', 'tomas', 'ines', 'kofi'].map((login, at) => ({
  id: `usr_account_${login}`,
  login,
  profile: { url: `https://git.example/users/${login}`, login, plan: 'community' },
  state: at === 2 ? 'suspended' : 'active',
}))
const header = (value, options) => encodeDense(value, options).split('\n')[1]

it('uses defaults and patterns, but keeps the id a literal cell', () => {
  expect(header(users)).toBe(
    '[4]{id,login,profile{login,url=`https://git.example/users/${login}`,plan=community},state=active}:',
  )
})

it('keeps an id in every row even where most records share it', () => {
  expect(header(['a1b2c3d4e5f6', 'a1b2c3d4e5f6', 'a1b2c3d4e5f6', 'z'].map((id, n) => ({ id, n })))).toBe('[4]{id,n}:')
})

it.each([
  [{ patterns: false }, '[4]{id,login,profile{url,login,plan=community},state=active}:'],
  [{ defaults: false }, '[4]{id,login,profile{login,plan,url=`https://git.example/users/${login}`},state}:'],
  [{ literal: ['profile.url', 'state'] }, '[4]{id,login,profile{url,login,plan=community},state}:'],
  [{ literal: ['profile'] }, '[4]{id,login,profile{url,login,plan},state=active}:'],
])('follows %j', (options, expected) => {
  expect(header(users, options)).toBe(expected)
})

it('names keys that would make long runs of empty cells', () => {
  const kind = (prefix, n) => Object.fromEntries([...'abcdefgh'].map((letter) => [`${prefix}_${letter}`, n]))
  const records = Array.from({ length: 20 }, (_, n) => ({ id: n, ...kind(n % 2 ? 'left' : 'right', n) }))
  expect(encodeDense(records)).not.toContain(',,,,,')
})

it('makes a table of records that each have one key', () => {
  const records = [{ link: 'x' }, ...Array.from({ length: 9 }, (_, n) => ({ entry: { number: n, title: `t${n}` } }))]
  expect(header(records)).toMatch(/^\[10\]\{entry\?\{/)
  expect(decode(encodeDense([...records, {}]))).toEqual([...records, {}])
})

it('plans a long list from a sample, and still writes the records that differ', () => {
  const records = Array.from({ length: 5000 }, (_, id) => ({
    id,
    kind: 'event',
    url: `https://example.com/e/${id}`,
    at: { x: id, unit: 'px' },
  }))
  Object.assign(records, { 1: { url: 'none' }, 2: { id: 2, kind: 'other', url: '', at: [{}], extra: 1 } })
  expect(decode(encodeDense({ records }))).toEqual({ records })
})

it('gives decoded records no shared objects', () => {
  const [first, second] = decode('~dense\n[2]{id,meta={tags=[]}}:\n1\n2\n~end')
  first.meta.tags.push('x')
  expect(second.meta).toEqual({ tags: [] })
})

it.each([`d=${'x'.repeat(50_000)}`, `d=[${'{},'.repeat(9999)}{}]`, `d=\`${'${a}'.repeat(20_000)}\``])(
  'refuses a small document that would expand hugely (%#)',
  (preset) => {
    const text = `~dense\n[5000]{a,${preset}}:\n${'abcdefgh\n'.repeat(5000)}~end`
    expect(thrown(() => decode(text)).code).toBe('EXPANSION_LIMIT')
  },
)

it('never writes what its own decoder would refuse to expand', () => {
  const records = Array.from({ length: 900 }, (_, id) => ({ id, licence: 'text '.repeat(10_000) }))
  const text = encodeDense(records)
  expect(decode(text)).toEqual(records)
  expect(text.length).toBeLessThan(1e6)
})

it.each(corpusFiles('json'))(
  'loses nothing of $name, and costs at most its markers and two tokens more than JSON',
  ({ text }) => {
    const value = JSON.parse(text)
    const dense = encodeDense(value)
    expect(canonical(decode(dense))).toBe(canonical(value))
    expect(countTokens(dense)).toBeLessThanOrEqual(countTokens(JSON.stringify(value)) + 8)
  },
)

it('has a legend of at most 120 tokens', () => {
  expect(countTokens(LEGEND)).toBeLessThanOrEqual(120)
})

it("writes a class instance's own fields, where TOON has null", () => {
  class Point {
    x = 1
  }
  expect(decode(encodeDense({ at: new Point() }))).toEqual({ at: { x: 1 } })
})
