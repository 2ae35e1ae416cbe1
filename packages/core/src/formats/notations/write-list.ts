import { printItem } from '../../notations/dense/bare-text.js'
import { DENSE_MARKER } from '../../notations/dense/dense-notation.js'
import { type DenseOptions, planSample } from '../../notations/dense/encode-dense.js'
import { SAMPLE_SIZE } from '../../notations/dense/plan/measure.js'
import { countOverrides, dropRarePresets } from '../../notations/dense/plan/verify-presets.js'
import { admitRow } from '../../notations/dense/plan/widen-group.js'
import { CellPrinter } from '../../notations/dense/print/cell-printer.js'
import { Shape } from '../../notations/dense/shape.js'
import { type EncodeOptions, resolveEncodeOptions } from '../../notations/toon/encode-options.js'
import { explainSurrogate } from '../../notations/toon/explain-surrogate.js'
import { fitsGroup, groupOf } from '../../notations/toon/plan-table.js'
import { ToonPrinter } from '../../notations/toon/toon-printer.js'
import type { Group, Preset } from '../../syntax/group.js'
import { END_MARKER } from '../../syntax/markers.js'
import { expansionOf } from '../../value/expansion.js'
import { isScalar, type Scalar, type Value, type ValueObject } from '../../value/value.js'
import type { ListSource } from '../options.js'

/** Both writers take two passes, since a header needs the count and the columns. */

const SAMPLE_CHARACTERS = 8_000_000

export function* writeToonList(items: ListSource<Value>, options: EncodeOptions): Iterable<string> {
  const printer = new ToonPrinter(resolveEncodeOptions(options))
  let count = 0
  let group: Group | undefined
  let allScalars = true
  let current: Value = null
  for (const item of items()) {
    if (count++ === 0) [group, current] = [groupOf(item), item]
    else if (group && !fitsGroup(item, group)) group = undefined
    allScalars &&= isScalar(item)
  }
  let index = 0
  try {
    yield count === 0 ? '[]' : printer.printHeader(count, group)
    for (current of items()) {
      if (allScalars) yield (index === 0 ? ' ' : (options.delimiter ?? ',')) + printer.printScalar(current as Scalar)
      else {
        printer.resume([current], group)
        for (let line = printer.nextLine(); line !== undefined; line = printer.nextLine()) yield `\n${line}`
      }
      index++
    }
  } catch (error) {
    throw explainSurrogate(error, current, [index])
  }
}

export function* writeDenseList(items: ListSource<Value>, options: DenseOptions): Iterable<string> {
  yield* printDenseList(items, planDenseList(items(), options))
}

interface ListPlan {
  count: number
  group: Group | undefined
}

export function* printDenseList(items: ListSource<Value>, { count, group }: ListPlan): Iterable<string> {
  const printer = new CellPrinter()
  const shape = group ? Shape.of(group) : Shape.PLAIN
  yield `${DENSE_MARKER}\n[${count}]${group ? printer.printGroup(group) : ''}:`
  for (const item of items()) {
    if (group) yield `\n${printer.printRecord(item as ValueObject, shape)}`
    else yield `\n  - ${isScalar(item) ? printItem(item) : printer.printValue(item, shape)}`
  }
  yield `\n${END_MARKER}`
}

/** One odd record in so many may have a run of empty cells. Avoiding it would make all the others name their keys. */
const RARE = 10_000

/** Plans a table from the first records, and widens it for the others while counting them. */
export function planDenseList(items: Iterable<Value>, options: DenseOptions): ListPlan {
  let sample: Value[] | undefined = []
  let sampleSize = 0
  let group: Group | undefined
  let count = 0
  let runs = 0
  const isRare = (): boolean => ++runs * RARE <= count
  const overrides = new Map<Preset, number>()
  for (const item of items) {
    count++
    if (sample) {
      sampleSize += expansionOf('', item)
      if (sample.push(item) < SAMPLE_SIZE && sampleSize < SAMPLE_CHARACTERS) continue
      group = planSample(sample, options)
      sample = undefined
    } else if (group && !admitRow(group, item, isRare)) group = undefined
    else if (group) countOverrides(group, item as ValueObject, overrides)
  }
  if (group) dropRarePresets(group, overrides, count / 2)
  if (sample && count > 0) group = planSample(sample, options)
  return { count, group }
}
