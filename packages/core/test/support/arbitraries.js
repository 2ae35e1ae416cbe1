import fc from 'fast-check'

/** Seeded, so that a failure repeats. */
export const runs = (numRuns) => ({ seed: 20_261_225, numRuns })

const PIECES = [
  ...[...',:"\\[]{}=?`~#-| \t\n\r.$/+e'],
  ...['a', 'b', 'id', '0', '1', '07', '1.5', '1e3', 'true', 'null', '- ', ': ', '${', '${id}', '[2]', '[]', '~end'],
  ...['~dense', 'é', '語', '😀', '\u00a0', '\ufeff', '\u2028', '\u0085', '\b', '\0', '__proto__'],
]

/** Text made of the notations' own punctuation. */
export const trickyText = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((pieces) => pieces.join(''))

export const key = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom('a', 'b', 'c', 'id', 'name', '__proto__', 'constructor', '2', 'a.b') },
  { weight: 1, arbitrary: trickyText },
)

export const number = fc.oneof(
  fc.integer({ min: -20, max: 2000 }),
  fc.integer().map((whole) => whole / 1000 + 0),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((double) => double + 0),
)

export const scalar = fc.oneof(trickyText, fc.string(), number, fc.boolean(), fc.constant(null))

const objectOf = (value) => fc.array(fc.tuple(key, value), { maxLength: 4 }).map(Object.fromEntries)

/** Records with the same keys, sometimes in another order and sometimes with a nested record. */
const uniformRecords = fc
  .tuple(fc.uniqueArray(key, { minLength: 1, maxLength: 3 }), fc.boolean())
  .chain(([keys, nested]) => {
    const cell = (at) => (nested && at === 0 ? scalar.map((inner) => ({ inner })) : scalar)
    const record = fc.tuple(fc.boolean(), ...keys.map((name, at) => fc.tuple(fc.constant(name), cell(at))))
    return fc.array(
      record.map(([flip, ...entries]) => Object.fromEntries(flip ? entries.reverse() : entries)),
      { minLength: 1, maxLength: 4 },
    )
  })

export const jsonValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    scalar,
    fc.array(tie('value'), { maxLength: 4 }),
    objectOf(tie('value')),
    objectOf(tie('value')),
    uniformRecords,
    uniformRecords.map((records) => Object.fromEntries(records.map((record, at) => [`k ${at}`, record]))),
  ),
})).value

/** Applies a few small edits to a document. */
export const damage = fc
  .array(fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('', '', '  ', '\n  ', '\n\n', ...PIECES)), {
    minLength: 1,
    maxLength: 3,
  })
  .map((edits) => (text) => {
    const characters = [...text]
    for (const [at, length, insert] of edits) characters.splice(at % (characters.length + 1), length, insert)
    return characters.join('')
  })
