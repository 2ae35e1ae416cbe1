import fc from 'fast-check'
import { decode, encodeDense } from 'toonsmith'
import { writeList } from 'toonsmith/formats'
import { expect, it } from 'vitest'

it('makes a field a copy of an unrelated one only for a real saving', () => {
  const copies = (values, [from, to]) =>
    encodeDense(values.map((value, id) => ({ id, [from]: value, [to]: value }))).includes('${')
  const versions = ['1.2', '4.0', '2.7', '3.1', '9.4', '5.5']
  const titles = versions.map((version) => `renders the page of release ${version} without errors`)
  expect([
    copies(versions, ['wanted', 'current']),
    copies(versions, ['version', 'version_label']),
    copies(titles, ['title', 'fullName']),
  ]).toEqual([false, true, true])
})

const TWO_EMPTY_CELLS = /,,,|\{,[,}]|,,\}|^ *,(?:,|$)|: ,(?:,|$)|,,$/m

const ragged = (value) => fc.dictionary(fc.constantFrom('a', 'b', 'c', 'd', 'e'), value, { noNullPrototype: true })
const scalar = fc.oneof(fc.nat(3), fc.constantFrom('open', 'closed'))
const record = fc
  .tuple(ragged(fc.oneof(scalar, ragged(scalar), fc.array(ragged(scalar), { maxLength: 3 }))), fc.nat(99))
  .map(([fields, id]) => ({ id, ...fields }))

function expectEasy(text, value) {
  expect(text).not.toMatch(TWO_EMPTY_CELLS)
  expect(decode(text)).toEqual(value)
}

it('writes no two empty cells in a row', () => {
  const lists = fc.oneof(fc.array(record, { maxLength: 12 }), fc.array(ragged(scalar), { maxLength: 12 }))
  fc.assert(
    fc.property(lists, (list) => expectEasy(encodeDense(list), list)),
    { seed: 16, numRuns: 1500 },
  )
})

it('writes none either where the header was planned from a sample that lacked the odd records', () => {
  const full = (id) => ({ id, a: { a: id, b: id, c: id }, b: id % 7, c: 'open', d: `x${id}`, e: `y${id * 3}` })
  const usual = Array.from({ length: 2100 }, (_, id) => full(id))
  const check = (odd) => {
    const list = [...usual, ...odd]
    expectEasy(encodeDense(list), list)
    expectEasy([...writeList('dense', () => list)].join(''), list)
  }
  fc.assert(fc.property(fc.array(fc.oneof(record, ragged(scalar)), { minLength: 1, maxLength: 4 }), check), {
    seed: 16,
    numRuns: 25,
  })
})

it('lets one odd record in ten thousand of a stream have them, before it names keys in all the others', () => {
  const usual = Array.from({ length: 10_000 }, (_, id) => ({ id, a: id * 7, b: id * 11, c: id * 13 }))
  const write = (odd) => [...writeList('dense', () => [...usual, ...odd])].join('')
  expect(write([{ id: 'total' }])).toMatch(/\n9999,69993,109989,129987\ntotal,,,\n/)
  expectEasy(write([{ id: 'total' }, { id: 'mean' }]), [...usual, { id: 'total' }, { id: 'mean' }])
})

it('moves an optional cell between required ones before it names its key', () => {
  const list = Array.from({ length: 12 }, (_, id) => ({
    id,
    title: `Task ${'abcdefghijkl'[id]}${id * 7}`,
    ...(id > 0 && { assignee: `user${id * 13}`, milestone: id * 3 }),
  }))
  expect(encodeDense(list).split('\n').slice(1, 3)).toEqual(['[12]{id,assignee?,title,milestone?}:', '0,,Task a0,'])
})

it('gives a cell to a value that most records would override', () => {
  const at = (id) => `2026-03-21T17:${id < 4 ? 10 : 10 + id}:00Z`
  const rows = Array.from({ length: 10 }, (_, id) => ({ id: id * 7919, started_at: at(id) }))
  expect(encodeDense(rows)).toContain('{id,started_at}:')
})

it('puts the id first and prose last', () => {
  const body = (id) => `Report ${id}: ${'the import stops halfway, and nothing says why. '.repeat(4)}`
  const rows = [1, 2, 3].map((id) => ({ body: body(id * 7), state: `s${id * 3}`, id }))
  expect(encodeDense(rows)).toContain('{id,state,body}:')
  expect(encodeDense(rows, { defaults: false, patterns: false })).toContain('{body,state,id}:')
})

it('writes one or two short records as plain rows', () => {
  const ada = { name: 'Ada', city: 'Oslo', paid: true }
  expect(encodeDense([ada])).toBe('~dense\n[1]{name,city,paid}:\nAda,Oslo,true\n~end')
  expect(encodeDense([ada, { ...ada, name: 'Bob' }])).toContain('[2]{name,city,paid}:')
})
