import { encode } from 'toonsmith'
import { detectFormat } from 'toonsmith/formats'
import { expect, it } from 'vitest'
import { corpusFiles } from '../support/corpus.js'
import { thrown } from '../support/outcomes.js'

it.each(
  Object.entries({
    json: [
      '{"a":1}',
      '[]',
      '[1]',
      '[[1],[2]]',
      '[1,2',
      '{a: 1}',
      "{'a': 1}",
      '[{"a":1},',
      '"text"',
      '42',
      'null',
      '{\n"a":1\n}\n{\n"a":2\n}',
      '[1 2]',
      'Sure:\n```json\n{}\n```',
    ],
    jsonl: ['{"a":1}\n{"a":2}\n', '{"a":1}\n{"a":'],
    xml: ['<?xml version="1.0"?><a/>', '<a><b></a>'],
    yaml: [
      '---\na: 1',
      'a:\n- 1\n- 2',
      '- a: 1',
      'a: |\n  x[0]: y\n  z',
      'a:\n  b: {}\n',
      'a:\n  - x\n b: [\nc: 1',
      '```yml\na: 1\n```',
    ],
    toon: [
      'serial: 18014398509481987',
      '"content-type": text/html\nn: 1',
      'name: Ada\nage: 30',
      'tags[3]: a,b',
      '[2]{a}:\n  1\n  2',
      '[2]: 1,2',
      '"a b": 1',
      '# note\nw: é😀語\n',
      '[1]{"a b"}:\n  1',
    ],
    dense: ['~dense\n{}\n~end', '~dense\n[1]{a}:', 'starting\n~dense\n[{a=1}]\n~end\n'],
    lines: ['~lines[1] {a}\n1\n~end'],
    csv: [
      'sku,bin\nA1,north\n',
      '"first_name","age"\n"Ada","36"\n',
      'a;b\n1,5;2,5\n',
      'Report\n\nsku,bin\nA1,north\nA2,south\n',
    ],
    tsv: ['id\trate\n1\t.5\n'],
    undefined: [
      ...[
        '',
        ' \n',
        'hello',
        '1\n2\n3\n',
        '~dense',
        'fatal: not a git repository',
        'Error: something broke\n',
        '[INFO] started\n[INFO] done',
        '[2026-01-05 10:00] up',
        '[1] 4242',
      ],
      "ls: cannot access 'x': No such file or directory",
      'On branch main\nChanges not staged for commit:\n  (use "git add <file>..." to update)\n\tmodified:   a.ts\n',
      'TypeError: x is not a function\n    at run (a.js:1:2)\n',
      'M\tREADME.md\nA\tsrc/a.ts\nM\tsrc/b.ts\n',
      '# Shopping\n\n- apples\n- pears\n',
      'Changes to be committed:\n  new file: a.ts\n',
      ...[
        'Hello, world.\nGoodbye, then.\n',
        '4\t./src\n8\t./test\n',
        '<!DOCTYPE html><html>',
        '# Title\n\nSome words.\n',
      ],
    ],
  }).flatMap(([format, texts]) => texts.map((text) => [text, format])),
)('takes %j for %s', (text, format) => {
  expect(String(detectFormat(text))).toBe(format)
})

it.each(['tags: [a, b]', 'version: 3.10', 'a: [1]\nb: 2'])('will not choose between TOON and YAML for %j', (text) => {
  expect(thrown(() => detectFormat(text))).toMatchObject({
    code: 'AMBIGUOUS_FORMAT',
    line: 1,
    hint: expect.stringContaining('--from'),
  })
})

it('does not guess between them for a long text either', () => {
  const text = `v: 3.10\n${Array.from({ length: 200_000 }, (_, n) => `key${n}: x`).join('\n')}`
  expect(thrown(() => detectFormat(text)).code).toBe('AMBIGUOUS_FORMAT')
})

it('takes what our encoder would write for TOON, and says if YAML would differ', () => {
  const warnings = []
  expect(detectFormat(encode({ a: '~', b: {} }), { onWarning: ({ message }) => warnings.push(message) })).toBe('toon')
  expect(warnings).toEqual([expect.stringContaining('--from yaml')])
})

it.each([...corpusFiles('json'), ...corpusFiles('other')])('knows $name by its content', ({ name, text }) => {
  expect(detectFormat(text)).toBe(name.split('.').pop())
})
