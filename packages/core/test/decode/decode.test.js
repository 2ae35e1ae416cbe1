import {
  decode,
  decodeFromLines,
  decodeStream,
  decodeStreamSync,
  ExactNumber,
  encode,
  encodeDense,
  ToonDecodeError,
  ToonsmithError,
} from 'toonsmith'
import { describe, expect, it } from 'vitest'
import { LineGrammar } from '../../src/grammar/line-grammar.js'
import { DenseGrammar } from '../../src/notations/dense/read/dense-grammar.js'
import { BlockGrammar } from '../../src/notations/folded/block-grammar.js'
import { TemplateGrammar } from '../../src/notations/lines/template.js'
import { nested, thrown } from '../support/outcomes.js'

it.each([LineGrammar, DenseGrammar, TemplateGrammar, BlockGrammar])(
  "passes Chevrotain's checks for ambiguity: %o",
  (Grammar) => {
    expect(new Grammar(true).definitionErrors).toEqual([])
  },
)

describe('numbers', () => {
  it.each([
    ['7205759403792793611', '7205759403792793611', '7205759403792793611'],
    ['9007199254740992', 9007199254740992, undefined],
    ['1e400', '1e400', '1e+400'],
    ['0.12345678901234567890', 0.12345678901234568, '0.1234567890123456789'],
    ['1e-400', 0, '1e-400'],
    ['1.500e3', 1500, undefined],
    ['-0', 0, undefined],
    ['1234567890123456789012345', '1234567890123456789012345', '1234567890123456789012345'],
  ])('%s is %j when safe, and prints as %s when exact', (token, safe, printed) => {
    expect(decode(token)).toBe(safe)
    const exact = decode(token, { numbers: 'exact' })
    if (printed === undefined) expect(exact).toBe(safe)
    else
      expect([exact instanceof ExactNumber, encode(exact), encodeDense([exact])]).toEqual([
        true,
        printed,
        `~dense\n[${printed}]\n~end`,
      ])
  })

  it('refuses an unknown policy, and an ExactNumber that is no number', () => {
    expect(thrown(() => decode('1', { numbers: 'big' })).code).toBe('BAD_OPTION')
    expect(thrown(() => new ExactNumber('1,2')).code).toBe('BAD_OPTION')
  })
})

describe('errors', () => {
  it.each([
    ['a: "x', 'BAD_STRING', 1, 4],
    ['a: 1\nb: "\\q"', 'BAD_STRING', 2, 5],
    ['a[x]: 1', 'BAD_HEADER', 1, 2],
    ['a[1]{x,}:', 'BAD_HEADER', 1, 8],
    ['a:\n   b: 1', 'BAD_INDENT', 2, 1],
    ['a[2]:\n  - 1\n\n  - 2', 'BLANK_LINE', 3, 1],
    ['x: 0\na[3]:\n  - 1', 'COUNT_MISMATCH', 2, 1],
    ['t[2]:\n  - c[1]{n}:\n      p\n  - c[1]{n}:\n      q\n      r', 'COUNT_MISMATCH', 6, 7],
    ['a[1]{x,y}:\n  1', 'WIDTH_MISMATCH', 2, 3],
    ['a: 1\na: 2', 'DUPLICATE_KEY', 2, 1],
    ['[]\nx: 1', 'TRAILING_CONTENT', 2, 1],
    ['hello\nworld', 'SYNTAX', 1, 1],
    ['a[99999999999999]:', 'COUNT_MISMATCH', 1, 1],
  ])('%j is %s at %i:%i', (text, code, line, column) => {
    const error = thrown(() => decode(text))
    expect(error).toMatchObject({ code, line, column, source: text.split('\n')[line - 1] })
    for (const part of [error.problem, error.expected, error.hint]) expect(error.message).toContain(part)
  })

  it('belong to our family and to the classes that the reference throws', () => {
    const [syntax, type] = [thrown(() => decode('"')), thrown(() => encode('\ud800'))]
    expect([ToonsmithError, ToonDecodeError, SyntaxError].every((kind) => syntax instanceof kind)).toBe(true)
    expect([
      type instanceof ToonsmithError,
      type instanceof TypeError,
      new Error('x') instanceof ToonsmithError,
    ]).toEqual([true, true, false])
    expect(new ToonDecodeError('m', { line: 2, source: 's' })).toMatchObject({
      message: 'Line 2: m',
      line: 2,
      source: 's',
    })
  })
})

describe('depth', () => {
  const wrappers = { objects: (inner) => ({ a: inner }), lists: (inner) => [inner], ragged: (inner) => [0, inner] }
  it.each(Object.entries(wrappers))('1,000 levels of %s go there and back, and 1,001 are refused', (_, wrap) => {
    const value = nested(1000, wrap)
    for (const write of [encode, encodeDense]) {
      expect(JSON.stringify(decode(write(value)))).toBe(JSON.stringify(value))
      expect(thrown(() => write(wrap(value))).code).toBe('TOO_DEEP')
    }
  })

  it('holds for groups in headers', () => {
    const value = [1, 2].map((core) => nested(999, wrappers.objects, core))
    for (const write of [encode, encodeDense]) expect(JSON.stringify(decode(write(value)))).toBe(JSON.stringify(value))
  })

  it.each([
    Array.from({ length: 1001 }, (_, depth) => `${'  '.repeat(depth)}a:`).join('\n'),
    `~dense\n${'['.repeat(50_000)}\n~end`,
    `[1]${'{a'.repeat(50_000)}${'}'.repeat(50_000)}:\n  1`,
    `~dense\n${'['.repeat(50_000)}${']'.repeat(50_000)}\n~end`,
    `~dense\n[1]{a{b,c=${'['.repeat(990)}${']'.repeat(990)}}}:\n${'['.repeat(20)}{1}${']'.repeat(20)}\n~end`,
  ])('is refused in a document, without a stack overflow (%#)', (text) => {
    expect(thrown(() => decode(text)).code).toBe('TOO_DEEP')
  })
})

describe('streams', () => {
  it('read no further than they are asked to', () => {
    let read = 0
    function* lines() {
      yield '[1000]{id}:'
      while (read < 1000) yield `  ${++read}`
    }
    for (const event of decodeStreamSync(lines())) if (event.value === 2) break
    expect(read).toBe(2)
  })

  it('take lines that arrive over time, even when two documents interleave', async () => {
    const collect = async (value) => {
      const events = []
      for await (const event of decodeStream(ReadableStream.from(encodeDense(value).split('\n')))) events.push(event)
      return events.flatMap((event) => event.value ?? [])
    }
    const table = (name) => [1, 2, 3].map((id) => ({ id, name }))
    expect(await Promise.all([collect(table('a')), collect(table('b'))])).toEqual([
      [1, 'a', 2, 'a', 3, 'a'],
      [1, 'b', 2, 'b', 3, 'b'],
    ])
  })

  it('take a byte-order mark and carriage returns', () => {
    expect(decodeFromLines(['\ufeffa: 1\r', 'b: 2\r'])).toEqual({ a: 1, b: 2 })
  })
})
