import type { Field, Group, Preset } from '../../syntax/group.js'
import { depthOf } from '../../value/depth-of.js'
import { expansionOf } from '../../value/expansion.js'

export interface ShapeCell {
  key: string
  optional: boolean
  /** How the objects inside this cell are written. */
  shape: Shape
}

export interface ShapePreset extends Preset {
  /** Its share of the expansion limit, before a pattern's string is added. */
  expansion: number
  depth: number
}

/** What each character of a header counts towards the expansion limit, at each use of its name. */
export const GROUP_WEIGHT = 16

/** `slots` gives this for a key that has a cell. */
export const CELL = -1

/** How an object is written, in the form that reading and printing rows need: a group with its look-ups worked out. */
export class Shape {
  /** An object with no group: every key is named. */
  static readonly PLAIN: Shape = new Shape([], [], undefined)

  /** For each key of the header: `CELL`, or its index in `presets`. */
  readonly slots = new Map<string, number>()
  /** How the objects inside named values are written. Only a map gives them a group. */
  readonly named: Shape

  private constructor(
    readonly cells: ShapeCell[],
    readonly presets: ShapePreset[],
    named: Shape | undefined,
  ) {
    this.named = named ?? Shape.PLAIN ?? this
    for (const { key } of cells) this.slots.set(key, CELL)
    for (const [index, { key }] of presets.entries()) this.slots.set(key, index)
  }

  static of({ fields, presets }: Group): Shape {
    // A loop, since a callback for each level would double the depth of the call stack.
    const cells: ShapeCell[] = []
    for (const field of fields) cells.push({ key: field.key, optional: field.optional, shape: Shape.inside(field) })
    return new Shape(
      cells,
      presets.map(({ key, value, pattern }) => ({
        key,
        value,
        pattern,
        expansion: expansionOf(key, value),
        depth: depthOf(value),
      })),
      undefined,
    )
  }

  private static inside({ group, map }: Field): Shape {
    if (group === undefined) return Shape.PLAIN
    return map ? new Shape([], [], Shape.of(group)) : Shape.of(group)
  }
}
