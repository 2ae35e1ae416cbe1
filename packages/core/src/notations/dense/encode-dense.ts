import { checkOptions } from '../../errors/bad-option.js'
import { PathMatcher } from '../../paths/path-matcher.js'
import type { Group } from '../../syntax/group.js'
import { normalize } from '../../value/normalize.js'
import type { Value } from '../../value/value.js'
import { isMeasuredObject, type Measured, Measurer } from './plan/measure.js'
import { type Choices, planGroup } from './plan/plan-group.js'
import { type FixedTables, FORKS, LayoutPlanner } from './plan/plan-layout.js'
import { planNames } from './plan/plan-names.js'
import { admitRow } from './plan/widen-group.js'
import { printDocument } from './print/print-document.js'

export interface DenseOptions {
  /** Paths of fields to write out in every record, never as a default, a pattern or a name. A path may start at any depth. */
  literal?: readonly string[]
  /** `false` writes no patterns. */
  patterns?: boolean
  /** `false` writes no defaults. */
  defaults?: boolean
  /** `true` declares a name for each URL stem, value or header that repeats, where that saves tokens. */
  names?: boolean
}

/**
 * Writes a value in the dense notation: TOON's layout, with tables for ragged and nested records too.
 *
 * @example
 * encodeDense([{ id: 1, state: 'open' }, { id: 2, state: 'open', due: 'May' }, { id: 3, state: 'open' }])
 * // ~dense
 * // [3]{id,due?,state=open}:
 * // 1,
 * // 2,May
 * // 3,
 * // ~end
 */
export function encodeDense(input: unknown, options: DenseOptions = {}): string {
  checkOptions(options)
  return printDense(normalize(input), options)
}

/** Looking for names recurses further than encoding does. */
const DEEPEST_WITH_NAMES = 200

/** `encodeDense` for a value that is normal already. */
export function printDense(value: Value, options: DenseOptions, fixed?: FixedTables): string {
  const measurer = new Measurer()
  const root = measurer.measure(value, literalPaths(options))
  const choices = choicesOf(options)
  const layout = new LayoutPlanner(choices, measurer.sampled, fixed).planRoot(root)
  return printDocument(
    value,
    layout,
    choices.names && measurer.deepest <= DEEPEST_WITH_NAMES ? planNames(root, layout) : undefined,
  )
}

/** The header that suits `sample`, for a list that is written in parts; `undefined` if it is no table. */
export function planSample(sample: Value[], options: DenseOptions): Group | undefined {
  const rows = new Measurer().measure(sample, literalPaths(options)).children as Measured[]
  const group = rows.every(isMeasuredObject) ? planGroup(rows, choicesOf(options), FORKS)?.group : undefined
  return group && sample.every((row) => admitRow(group, row)) ? group : undefined
}

function choicesOf({ defaults = true, patterns = true, names = false }: DenseOptions): Choices {
  return { defaults, patterns, names }
}

function literalPaths({ literal }: DenseOptions): PathMatcher | undefined {
  return literal && PathMatcher.of('literal', literal, 'paths')
}
