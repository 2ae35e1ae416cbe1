import fc from 'fast-check'
import { expect, it } from 'vitest'
import { runs } from '../../core/test/support/arbitraries.js'
import { toonsmith } from './support/command.js'

const KEYS = ['name', '2023', '404', 'b', '2022', 'a_c', 'on', '7']
/** The cells of one column, as JSON spells them. */
const COLUMNS = [
  ['1', '20', '-3'],
  ['9.50', '1.00', '12.25'],
  ['true', 'false'],
  ['"off"', '"web one"', '"a,b"', '"@al"'],
  ['"same"'],
  ['"007"', '"02134"'],
]

/** Records as JSON text, since an object would reorder the keys that are the point of this. */
const tables = fc
  .tuple(
    fc.shuffledSubarray(KEYS, { minLength: 5 }),
    fc.shuffledSubarray(COLUMNS, { minLength: 5 }),
    fc.integer({ min: 3, max: 12 }),
  )
  .map(([keys, columns, count]) =>
    Array.from({ length: count }, (_, row) => {
      const fields = keys.slice(0, 5).map((key, at) => `"${key}":${columns[at][row % columns[at].length]}`)
      return `{"id":"r${row}",${fields.join()}}`
    }),
  )
  .map((records) => `[${records.join()}]`)

const run = (args, input) => {
  const { status, stdout, stderr } = toonsmith(args, input)
  if (status !== 0) throw new Error(stderr)
  return stdout
}
const sortedFields = (json) =>
  json
    .match(/"[^"]*":(?:"[^"]*"|[^,}]*)|[{}]/g)
    .join()
    .split('}')
    .map((record) => record.split(',').sort())

it.each(['json', 'jsonl', 'jsonc', 'xml', 'yaml', 'csv', 'tsv', 'markdown', 'table', 'toon', 'dense'])(
  '%s keeps its values and their order through auto, and through the filter .',
  (format) => {
    const hasOrder = ['xml', 'csv', 'tsv', 'markdown', 'table'].includes(format)
    const asJson = ['--to', 'json', '--indent', '0']
    const property = fc.property(tables, (json) => {
      const text = run(['--from', 'json', '--to', format, '--no-defaults', '--no-patterns'], json)
      const read = run(['--from', format, ...asJson], text)
      // XML has only text, and TOON only one spelling of a number.
      const expected =
        format === 'xml'
          ? json.replace(/:([^"][^,}]*)/g, ':"$1"')
          : format === 'toon'
            ? json.replace(/(\.5)0|\.00/g, '$1')
            : json
      expect(read).toBe(`${expected}\n`)
      expect(run(['--from', format, '--jq', '.', ...asJson], text)).toBe(read)
      const cheap = run(['--from', format, '--to', 'auto'], text)
      const back = run(asJson, cheap)
      if (hasOrder || !cheap.startsWith('~dense')) expect(back).toBe(read)
      else expect(sortedFields(back)).toEqual(sortedFields(read))
    })
    fc.assert(property, runs(2))
  },
)
