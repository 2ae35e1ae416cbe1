import type { Value } from '../value/value.js'

/** A field of a header that takes a cell in every row. */
export interface Field {
  key: string
  /** An empty cell means that the key is absent. Dense only. */
  optional: boolean
  /** The cell holds a map, and `group` describes the map's values. Dense only. */
  map: boolean
  group: Group | undefined
}

/** Text with holes: `texts[0] + holes[0] + texts[1] + …`, where each hole names a cell of the same record. */
export interface Pattern {
  texts: string[]
  holes: string[]
}

/** A field that takes no cell, because the header gives its value: a default or a pattern. Dense only. */
export interface Preset {
  key: string
  /** The default; `null` for a pattern. */
  value: Value
  pattern: Pattern | undefined
}

/** The `{…}` of a header. Encoders plan one and print it; decoders parse one and read rows by it. */
export interface Group {
  fields: Field[]
  presets: Preset[]
}

export function plainField(key: string, group?: Group): Field {
  return { key, optional: false, map: false, group }
}
