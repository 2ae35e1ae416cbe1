// Reads an outline as a model would, and has real jq check every path, count and bound.
import fc from 'fast-check'
import { loadJq } from 'jq-wasm'
import { pack } from 'toonsmith/tools'
import { expect, it } from 'vitest'
import { runs } from '../support/arbitraries.js'

const jq = await loadJq()

const key = fc.constantFrom('id', 'state', 'size', 'a b', 'x.y', '0', 'tags', 'é', 'at')
const day = fc.integer({ min: 10, max: 28 }).map((each) => `2026-03-${each}T08:00:00Z`)
const scalar = [fc.integer({ min: -5, max: 40 }), fc.constantFrom('open', 'shut', '7', '', null), fc.boolean(), day]

/** An arbitrary of columns: the values of one field are mostly alike, and now and then anything. */
function shape(depth) {
  const leaves = scalar.map((each) => fc.constant(each))
  if (depth === 0) return fc.oneof(...leaves)
  const inner = shape(depth - 1)
  const record = fc
    .uniqueArray(fc.tuple(key, inner), { minLength: 1, maxLength: 5, selector: ([name]) => name })
    .map((fields) => fc.record(Object.fromEntries(fields), { requiredKeys: [fields[0][0]], noNullPrototype: true }))
  const mixed = fc.tuple(inner, inner).map(([usual, rare]) => fc.oneof({ arbitrary: usual, weight: 5 }, rare))
  return fc.oneof(
    ...leaves,
    record,
    record,
    mixed,
    inner.map((each) => fc.array(each, { maxLength: 3 })),
  )
}
const noise = (n) => Array.from({ length: 60 }, (_, at) => ((n + 1) * (at + 7) * 7919).toString(36)).join(' ')
const value = fc
  .tuple(shape(3), shape(2), shape(1))
  .chain(([a, b, c]) => fc.array(fc.record({ a, b, c }, { requiredKeys: ['a'] }), { minLength: 12, maxLength: 40 }))
  .map((rows) => ({ data: rows.map((row, n) => ({ ...row, noise: noise(n) })) }))

const LITERAL = String.raw`(?:"(?:[^"\\]|\\.)*"|-?\d+|true|false|null|\[\]|\{\})`
const STEP = String.raw`(?:\.\w+|\.?\[(?:"[^"]*"|\d*)\])\??`

/** Each line's words, with its whole path and that of its records. */
function* linesOf(text) {
  const above = []
  for (const line of text
    .split(/\n(?:all \d|the first|what stands)/)[0]
    .split('\n')
    .slice(1)) {
    const [, indent, path, words] = new RegExp(`^( *)((?:${STEP})+|\\.): (.*)`).exec(line)
    const records = above.slice(0, indent.length / 2).join(' | ')
    above.splice(indent.length / 2, Number.POSITIVE_INFINITY, path)
    yield { path: above.join(' | '), records, words }
  }
}

it('has only paths that jq takes, and figures that are exact', () => {
  const checked = { paths: 0, presences: 0, counts: 0, bounds: 0, varieties: 0 }
  const property = fc.property(value, fc.constantFrom(250, 1200), (data, maxTokens) => {
    const claims = []
    const claim = (kind, filter, expected) => {
      checked[kind]++
      claims.push([filter, expected])
    }
    for (const { path, records, words } of linesOf(pack(data, { keep: 'overview', maxTokens }).text)) {
      // jq gives null for an absent field too, so this keeps only what is there.
      const present = `. as $root | [path(${path}) | . as $path | select($root | getpath($path[:-1]) | has($path[-1])? // false)]`
      const values = `(. as $all | ${present} | map(. as $path | $all | getpath($path)))`
      const others = `${values} | map(scalars | select(. != null and . != ""))`
      const [, size] =
        /^(?:in )?(\d+)(?: items?| values?|,|$)(?! different)/.exec(
          /^in |^\d+ (?:item|value)/.test(words) ? words : '',
        ) ?? []
      if (size) claim('presences', `${values} | length`, Number(size))
      else if (records && !words.startsWith('with'))
        claim('presences', `(${values} | length) == ([${records}] | length)`, true)
      const [figures, names = ''] = words.split(/(?:^|, )with (?=[.\d])/)
      for (const [name] of names.matchAll(new RegExp(STEP, 'g')))
        claim('paths', `[path(${path} | ${name})] | length > 0`, true)
      for (const [, literal, count] of figures.matchAll(new RegExp(`(?:^|, )(${LITERAL}) ×?(\\d+)(?=,|$)`, 'g')))
        claim('counts', `${values} | map(select(. == ${literal})) | length`, Number(count))
      for (const [, literal] of figures.matchAll(new RegExp(`always (${LITERAL})$`, 'g')))
        claim('counts', `${values} | unique == [${literal}]`, true)
      if (/(?:all|others) differ/.test(figures)) claim('varieties', `${others} | length == (unique | length)`, true)
      for (const [, count] of figures.matchAll(/(\d+) different/g))
        claim('varieties', `${others} | unique | length`, Number(count))
      const range = new RegExp(`(${LITERAL}) at (\\S+) to (${LITERAL}) at ([^\\s,]+)`).exec(figures)
      for (const [bound, literal, place] of range
        ? [
            ['min', range[1], range[2]],
            ['max', range[3], range[4]],
          ]
        : []) {
        const places = place.match(/\[[^\]]*\]/g)
        claim('bounds', `${others} | ${bound}`, JSON.parse(literal))
        claim(
          'bounds',
          path.replace(/\[\]/g, () => places.shift()),
          JSON.parse(literal),
        )
      }
    }
    const { stdout, stderr } = jq.raw(JSON.stringify(data), `[${claims.map(([filter]) => `(${filter})`).join()}]`, [
      '-c',
    ])
    expect(stderr).toBe('')
    expect(JSON.parse(stdout).map((got, at) => [claims[at][0], got])).toEqual(claims)
  })
  fc.assert(property, { ...runs(120), endOnFailure: true })
  for (const [kind, count] of Object.entries(checked)) expect(count, kind).toBeGreaterThan(20)
})
