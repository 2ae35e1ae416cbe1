// Runs in every runtime, against the packed library. It ends by printing "smoke test passed", or by throwing.
import { decode, decodeStream, encode, encodeDense, encodeRecords, ToonsmithError } from 'toonsmith'
import { detectFormat, readAs, writeAs } from 'toonsmith/formats'
import { compare } from 'toonsmith/tokens'
import { absorb, pack, unpack } from 'toonsmith/tools'

/**
 * @param {unknown} actual
 * @param {unknown} expected
 */
function same(actual, expected) {
  const [a, b] = [JSON.stringify(actual), JSON.stringify(expected)]
  if (a !== b) throw new Error(`got ${a}, expected ${b}`)
}

const rows = Array.from({ length: 40 }, (_, id) => ({ id, name: `é語 ${id * id}`, state: 'open' }))
for (const text of [encode(rows), encodeDense(rows), encodeRecords(rows, '{id}|{name}|{state}')])
  same(decode(text), rows)
for (const format of /** @type {const} */ (['json', 'jsonl', 'yaml', 'csv']))
  same(readAs(format, writeAs(format, rows)), rows)
same([detectFormat('<a b="1"/>'), readAs('xml', '<a b="1"/>')], ['xml', { a: { '@b': '1' } }])
const deep = `${'['.repeat(1000)}${']'.repeat(1000)}`
same(JSON.stringify(decode(encodeDense(decode(encode(JSON.parse(deep)))))), deep)

const events = []
for await (const event of decodeStream(['a: 1'])) events.push(event.type)
same(events, ['startObject', 'key', 'primitive', 'endObject'])
same(
  await Promise.resolve('a[2]: 1')
    .then(decode)
    .catch((error) => error instanceof ToonsmithError && error.code),
  'COUNT_MISMATCH',
)

const page = pack(rows, { maxTokens: 100 })
same([unpack(page.payload), compare(rows).best], [rows.slice(0, page.nextOffset), 'dense'])
same(absorb({ N: '5' }, { properties: { n: { type: 'integer' } } }).args, { n: 5 })
console.log('smoke test passed')
