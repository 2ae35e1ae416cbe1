import { readFileSync } from 'node:fs'
import { decode, decodeStreamSync, encodeDense, encodeRecords } from 'toonsmith'
import { describe, expect, it } from 'vitest'
import { canonical, thrown, valueOfEvents } from '../support/outcomes.js'
import { outcomeOf } from '../support/read-with-grammar.js'

const FIXTURES = new URL('../../../../spec/fixtures/', import.meta.url)
const read = (name) => readFileSync(new URL(name, FIXTURES), 'utf8')

describe.each(['dense', 'lines', 'folded'])('the %s fixtures', (notation) => {
  it.each(JSON.parse(read(`${notation}.json`)))('$name', ({ input, options, expected, error, template }) => {
    const stream = () => valueOfEvents(decodeStreamSync(input.split('\n'), options))
    for (const decoder of [() => decode(input, options), stream]) {
      if (error) expect(thrown(decoder)).toMatchObject(error)
      else expect(JSON.stringify(decoder())).toBe(JSON.stringify(expected))
    }
    expect(outcomeOf(input, options, false)).toBe(outcomeOf(input, options, true))
    if (template) expect(encodeRecords(expected, template)).toBe(input)
    else if (!error) expect(canonical(decode(encodeDense(expected)))).toBe(canonical(expected))
  })
})
