import { readdirSync, readFileSync } from 'node:fs'
import { decode, decodeStreamSync, encode, ToonDecodeError } from 'toonsmith'
import { describe, expect, it } from 'vitest'
import { thrown, valueOfEvents } from '../../support/outcomes.js'

const FIXTURES = new URL('../../../../../node_modules/@toon-format/spec/tests/fixtures/', import.meta.url)

// JSON.parse, because a JSON import would turn `__proto__` keys into prototypes.
const load = (kind) =>
  readdirSync(new URL(kind, FIXTURES)).flatMap((file) =>
    JSON.parse(readFileSync(new URL(`${kind}/${file}`, FIXTURES), 'utf8')).tests.map((test) => ({ file, ...test })),
  )

describe('the TOON 4.4 fixtures', () => {
  it('are all here', () => {
    expect([load('encode').length, load('decode').length]).toEqual([160, 404])
  })

  it.each(load('encode'))('encode $file: $name', ({ input, options, expected }) => {
    expect(encode(input, options)).toBe(expected)
  })

  it.each(load('decode'))('decode $file: $name', ({ input, options, expected, shouldError }) => {
    const stream = () => valueOfEvents(decodeStreamSync(input.split('\n'), options))
    for (const read of [() => decode(input, options), stream]) {
      if (shouldError) {
        const error = thrown(read)
        expect(error).toBeInstanceOf(ToonDecodeError)
        expect(error.line).toBeGreaterThan(0)
        expect(error.hint).not.toBe('')
      } else expect(JSON.stringify(read())).toBe(JSON.stringify(expected))
    }
  })
})
