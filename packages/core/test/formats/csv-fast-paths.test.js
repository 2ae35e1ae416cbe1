import fc from 'fast-check'
import { expect, it } from 'vitest'
import { printsBack } from '../../src/formats/csv/column-type.js'
import { readRows } from '../../src/formats/csv/read-rows.js'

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
