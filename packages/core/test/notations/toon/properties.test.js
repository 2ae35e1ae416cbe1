import * as reference from '@toon-format/toon'
import fc from 'fast-check'
import { decode, decodeStreamSync, encode, encodeLines, ToonDecodeError } from 'toonsmith'
import { expect, it } from 'vitest'
import { damage, jsonValue, runs } from '../../support/arbitraries.js'
import { canonical } from '../../support/outcomes.js'
import { outcomeOf } from '../../support/read-with-grammar.js'

const options = fc.record({ delimiter: fc.constantFrom(',', '|', '\t'), indentSize: fc.constantFrom(2, 2, 1, 4) })
const damaged = fc
  .tuple(jsonValue, options, damage, fc.boolean())
  .map(([value, { delimiter, indentSize }, edit, strict]) => ({
    text: edit(encode(value, { delimiter, indentSize })),
    options: { indentSize, strict },
  }))

it('decodes what it encodes', () => {
  const property = fc.property(jsonValue, options, (value, chosen) => {
    expect(canonical(decode(encode(value, chosen), chosen))).toBe(canonical(value))
  })
  fc.assert(property, runs(3000))
})

it('writes the same bytes and the same events as the reference', () => {
  const property = fc.property(jsonValue, options, (value, chosen) => {
    const lines = [...reference.encodeLines(value, chosen)]
    expect(encode(value, chosen)).toBe(reference.encode(value, chosen))
    expect([...encodeLines(value, chosen)]).toEqual(lines)
    expect([...decodeStreamSync(lines, chosen)]).toEqual([...reference.decodeStreamSync(lines, chosen)])
  })
  fc.assert(property, runs(3000))
})

it('gives a damaged document the verdict that the reference gives it', () => {
  const verdicts = { read: 0, refused: 0 }
  // The reference rounds large integers, which is the one deliberate difference, so ours are rounded to match.
  const round = (_, value) => (typeof value === 'string' && /^-?\d[\d.e+-]*$/i.test(value) ? Number(value) : value)
  const verdict = (read, errorClass) => {
    try {
      return JSON.stringify(read(), round)
    } catch (error) {
      if (error instanceof errorClass) return 'refused'
      throw error
    }
  }
  const property = fc.property(damaged, ({ text, options: chosen }) => {
    const ours = verdict(() => decode(text, chosen), ToonDecodeError)
    verdicts[ours === 'refused' ? 'refused' : 'read']++
    expect(ours).toBe(verdict(() => reference.decode(text, chosen), reference.ToonDecodeError))
  })
  fc.assert(property, runs(10_000))
  expect(Math.min(verdicts.read, verdicts.refused)).toBeGreaterThan(2000)
})

it('reads the same with its fast paths as with the grammar alone', () => {
  const property = fc.property(damaged, ({ text, options: chosen }) => {
    expect(outcomeOf(text, chosen, true)).toBe(outcomeOf(text, chosen, false))
  })
  fc.assert(property, runs(5000))
})

it('prints numbers exactly as JavaScript does', () => {
  const decimal = fc
    .tuple(fc.integer({ min: -999, max: 2e12 }), fc.nat(4))
    .map(([digits, places]) => digits / 10 ** places)
  fc.assert(
    fc.property(
      fc.oneof(
        decimal,
        fc.nat(2_000_000),
        fc.nat(99_999).map((n) => n / 1000),
      ),
      (number) => encode(number) === String(number),
    ),
    runs(20_000),
  )
})

it('reads short numbers exactly as JSON.parse does', () => {
  const token = fc.stringMatching(/^-?(0|[1-9]\d{0,9})(\.\d{1,9})?$/)
  fc.assert(
    fc.property(token, (text) => decode(text) === JSON.parse(text)),
    runs(5000),
  )
})
