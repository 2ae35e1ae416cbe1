import { mapSchema } from '../absorb/map-schema.js'
import { parsePath } from '../paths/parse-path.js'
import { fitsGlob } from '../paths/path-matcher.js'
import type { ToolSettings } from '../settings/options.js'
import type { Value } from '../value/value.js'

/** These may no longer hold of a value that has lost a field. */
const BROKEN_BY_LOSS = ['minProperties', 'minItems', 'uniqueItems', 'dependentRequired', 'dependencies']

/** An `outputSchema` that a result still fits after `omit` and `fields`, since a client refuses one that does not. */
export function relaxed(schema: Value, { omit = [], fields, verbatim }: ToolSettings): Value {
  if (verbatim || (omit.length === 0 && fields === undefined)) return schema
  const ends = omit.map((path) => parsePath(path).at(-1))
  const mayGo = (name: Value): boolean =>
    fields !== undefined ||
    ends.some((end) => end?.kind !== 'item' && (end?.kind !== 'key' || fitsGlob(`${name}`, end.pieces)))
  return mapSchema(schema, ({ required, oneOf, ...part }) => ({
    ...Object.fromEntries(Object.entries(part).filter(([keyword]) => !BROKEN_BY_LOSS.includes(keyword))),
    ...(Array.isArray(required) && { required: required.filter((name) => !mayGo(name)) }),
    // Branches that a field told apart may now match together.
    ...(oneOf !== undefined && { [part.anyOf === undefined ? 'anyOf' : 'oneOf']: oneOf }),
  }))
}
