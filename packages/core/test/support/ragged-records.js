import fc from 'fast-check'
import { jsonValue, key, scalar, trickyText } from './arbitraries.js'

/** A column says how to make one key's value from a row's id and a roll of the dice; `undefined` leaves the key out. */
const column = (depth) =>
  fc.oneof(
    fc.array(scalar, { minLength: 4, maxLength: 4 }).map((pool) => (_, roll) => pool[roll % 4]),
    fc.tuple(jsonValue, jsonValue).map(
      ([usual, odd]) =>
        (_, roll) =>
          roll % 6 === 0 ? odd : usual,
    ),
    fc.tuple(fc.integer({ min: 2, max: 7 }), scalar).map(
      ([gap, value]) =>
        (_, roll) =>
          roll % gap === 0 ? undefined : value,
    ),
    fc.tuple(fc.oneof(fc.constant(''), trickyText), scalar).map(
      ([tail, odd]) =>
        (id, roll) =>
          roll % 7 === 0 ? odd : `https://example.com/things/${id}${tail}`,
    ),
    ...(depth === 0
      ? []
      : [
          recordMaker(depth - 1).map((make) => (id, roll) => (roll % 9 === 0 ? null : make(id, roll))),
          recordMaker(depth - 1).map(
            (make) => (id, roll) => Array.from({ length: roll % 3 }, (_, at) => make(id + at, roll + at)),
          ),
          recordMaker(depth - 1).map((make) => (id, roll) => ({
            [`k${roll}`]: make(id, roll),
            [`j${roll}`]: make(id, roll + 1),
          })),
        ]),
  )

function recordMaker(depth) {
  return fc.array(fc.tuple(key, column(depth)), { minLength: 1, maxLength: 5 }).map((columns) => (id, roll) => {
    const entries = columns.map(([name, make], at) => [name, make(id, (roll * (at + 3)) % 1009)])
    return Object.fromEntries(
      [['ref', id], ...entries.filter(([, value]) => value !== undefined)].slice(roll % 53 === 0 ? 2 : 0),
    )
  })
}

/** Lists with optional, near-constant, patterned and nested columns. */
export const raggedRecords = fc
  .tuple(
    recordMaker(2),
    fc.array(fc.tuple(fc.oneof(fc.nat(9999), fc.nat(9999), trickyText), fc.nat(1000)), { minLength: 2, maxLength: 9 }),
  )
  .map(([make, rows]) => rows.map(([id, roll]) => make(id, roll)))

/** Such lists at the root, under keys, as maps and as list items, and any other value. */
export const denseValue = fc.oneof(
  jsonValue,
  raggedRecords,
  fc.tuple(key, raggedRecords, jsonValue).map(([name, records, other]) =>
    Object.fromEntries([
      [name, records],
      ['other', other],
    ]),
  ),
  fc
    .tuple(raggedRecords, trickyText)
    .map(([records, lead]) => Object.fromEntries(records.map((record, at) => [lead + at, record]))),
  fc.tuple(scalar, raggedRecords, raggedRecords).map(([first, a, b]) => [first, a, { deep: { b } }]),
)
