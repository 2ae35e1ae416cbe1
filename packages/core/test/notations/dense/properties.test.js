import fc from 'fast-check'
import { decode, decodeStreamSync, encodeDense, ToonDecodeError } from 'toonsmith'
import { expect, it } from 'vitest'
import { damage, runs } from '../../support/arbitraries.js'
import { canonical, thrown, valueOfEvents } from '../../support/outcomes.js'
import { denseValue } from '../../support/ragged-records.js'
import { outcomeOf } from '../../support/read-with-grammar.js'

const CONSTRUCTS = {
  'optional column': /\[\d+:?\]\{.*\w\?[,{}]/,
  'inner group': /\[\d+:?\]\{.*\w\{/,
  map: /\[:\]\{/,
  default: /\[\d+:?\]\{.*\w=[^`].*\}:$/m,
  pattern: /=`[^`]*\$\{ref\}/,
  'named value in a row': /\}:\n.*,\w+=/,
  'keyed table': /\[\d+:\]\{/,
  'table as a list item': /^ *- \[\d+\]\{/m,
  'inline value': /: \{/,
  block: /^ *\w+:$/m,
}

it('decodes what it encodes, as text and as a stream, and reaches every construct on the way', () => {
  const reached = Object.fromEntries(Object.keys(CONSTRUCTS).map((name) => [name, 0]))
  const property = fc.property(denseValue, (value) => {
    const text = encodeDense(value)
    for (const [name, pattern] of Object.entries(CONSTRUCTS)) if (pattern.test(text)) reached[name]++
    expect(canonical(decode(text))).toBe(canonical(value))
    expect(canonical(valueOfEvents(decodeStreamSync(text.split(/[\n\r\x85\u2028\u2029]/))))).toBe(canonical(value))
    expect(text.isWellFormed()).toBe(true)
  })
  fc.assert(property, runs(2500))
  expect(Object.entries(reached).filter(([, count]) => count < 20)).toEqual([])
})

it('reads the same with its fast paths as with the grammar alone, sound or damaged', () => {
  const property = fc.property(denseValue, damage, fc.boolean(), (value, edit, strict) => {
    for (const text of [encodeDense(value), edit(encodeDense(value))]) {
      expect(outcomeOf(text, { strict }, true)).toBe(outcomeOf(text, { strict }, false))
    }
  })
  fc.assert(property, runs(2500))
})

it('refuses a document that is cut anywhere after its marker', () => {
  const property = fc.property(denseValue, (value) => {
    const text = encodeDense(value)
    const step = 1 + (text.length >> 6)
    for (let end = text.length - 1; end > '~dense\n'.length; end -= step) {
      expect(thrown(() => decode(text.slice(0, end)))).toBeInstanceOf(ToonDecodeError)
    }
  })
  fc.assert(property, runs(150))
})
