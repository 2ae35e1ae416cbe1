import fc from 'fast-check'
import { expect, it } from 'vitest'
import { printsBack } from '../../src/formats/columns/column-type.js'
import { readRows } from '../../src/formats/csv/read-rows.js'
import { readAs, readList, writeAs, writeList } from '../../src/formats/index.js'

const textOf = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: 'max' }).map((all) => all.join(''))

it('reads the same rows with its fast path as with Papa Parse alone, sound or damaged', () => {
  const syntax = fc.record({
    delimiter: fc.constantFrom(',', ', '),
    quotes: fc.constantFrom('strict', 'lenient', 'none'),
  })
  const text = textOf(['a', 'b', ',', ',', ', ', ' ', '"', '"x,y"', '""', '\n', '\n', '\r\n', '\r'], 16)
  const read = (input, options, fast) => {
    const empty = []
    try {
      return [[...readRows(input, { ...options, onEmpty: (line) => empty.push(line) }, fast)], empty]
    } catch (error) {
      return [error.code, error.line]
    }
  }
  fc.assert(
    fc.property(
      text,
      syntax,
      (input, options) => void expect(read(input, options, true)).toEqual(read(input, options, false)),
    ),
    { seed: 15, numRuns: 10_000 },
  )
})

it('knows which numbers print back without printing them', () => {
  const text = textOf(['0', '0', '000', '1', '7', '99999', '.', '-', 'e', 'e+', 'e-'], 8)
  const agrees = (cell) => printsBack(cell) === (Number.isFinite(+cell) && `${+cell}` === cell)
  fc.assert(fc.property(text, agrees), { seed: 15, numRuns: 30_000 })
})

it('streams a table to the same JSONL as its records give', () => {
  const names = fc.constantFrom('a', 'b', '2024', '7', '__proto__', '', '"q""\\"')
  const kinds = [
    ['1', '-2.5', '1e+21', '0', ''],
    ['true', 'false', ''],
    ['"1,5"', '"2,25"', '3', ''],
    ['x', '007', '"a""b"', 'c\\d', '"e\nf"', '\ud800', '😀', ''],
    [''],
  ]
  const table = fc
    .tuple(fc.array(fc.tuple(names, fc.constantFrom(...kinds)), { minLength: 2, maxLength: 5 }), fc.array(fc.nat()))
    .map(([columns, rows]) => {
      const rowOf = (seed) => columns.map(([, cells], at) => cells[(seed >> at) % cells.length])
      const shortened = (cells, seed) => (seed % 7 === 0 ? cells.slice(0, -1) : cells)
      const lines = [
        ['id', ...columns.map(([name]) => name)],
        ...rows.map((seed, id) => [id, ...shortened(rowOf(seed), seed)]),
      ]
      return lines.map((cells) => `${cells.join(';')}\n`).join('')
    })
  const options = { delimiter: ';', strict: false }
  const agrees = (text) => {
    const items = readList('csv', () => text, options)
    expect([...writeList('jsonl', items)].join('')).toBe(writeAs('jsonl', readAs('csv', text, options)))
  }
  fc.assert(fc.property(table, agrees), { seed: 15, numRuns: 2000 })
})

it('loses no row and no line number between batches', () => {
  const text = `id,name\n${Array.from({ length: 1000 }, (_, id) => `${id},${id % 300 === 299 ? '"a""b"' : 'c'}\n`).join('')}`
  expect(readAs('csv', text).map(({ id }) => id)).toEqual(Array.from({ length: 1000 }, (_, id) => id))
  expect(() => readAs('csv', `${text}1,2,3\n`)).toThrow(expect.objectContaining({ code: 'WIDTH_MISMATCH', line: 1002 }))
})
