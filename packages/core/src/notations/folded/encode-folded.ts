import { badOption } from '../../errors/bad-option.js'
import { defaultExpansionLimit } from '../../value/expansion.js'
import { FoldedPrinter } from './folded-printer.js'
import { withNames } from './name-stems.js'
import { chooseBlocks } from './plan/choose-blocks.js'
import { Likeness } from './plan/likeness.js'
import { LineRun } from './plan/line-run.js'
import { BlockPlanner } from './plan/plan-block.js'
import { Fields } from './plan/scan-fields.js'

/** Planning holds this many lines at a time, so no block is longer. */
const MOST_LINES = 2 ** 13

/** Names and templates together could take a longer text past the expansion limit. */
const LONGEST_WITH_NAMES = defaultExpansionLimit(0) / 4

export interface FoldedOptions {
  /** `true` declares a name for each start of a URL or a path that repeats, where that saves tokens. */
  names?: boolean
}

/**
 * Writes plain text in the folded notation: what lines share is stated once. `decode` returns the very same string.
 *
 * @example
 * encodeFolded('Waiting for the lock\n'.repeat(208))
 * // ~folded
 * // ~[208] Waiting for the lock
 * // ~end
 */
export function encodeFolded(text: string, options: FoldedOptions = {}): string {
  if (typeof text !== 'string') throw badOption('text', text, 'a string', 'encodeDense(value), for anything else')
  const most = countLines(text, MOST_LINES)
  const lines = new LineRun(text, most)
  const fields = new Fields(text, most)
  const likeness = new Likeness(fields, lines)
  const planner = new BlockPlanner(lines, fields, likeness)
  const printer = new FoldedPrinter(lines, fields)
  while (lines.advance()) {
    for (let line = 0; line < lines.count; line++) {
      fields.scan(line, lines.starts[line], lines.ends[line])
      likeness.compare(line)
    }
    let printed = 0
    for (const span of chooseBlocks(lines, fields, likeness)) {
      const block = planner.plan(span)
      if (block === undefined) continue
      printer.printLines(printed, block.start)
      printer.printBlock(block)
      printed = block.end
    }
    printer.printLines(printed, lines.count)
  }
  // `texts.map(encodeFolded)` passes an index for the options.
  return options?.names === true && text.length <= LONGEST_WITH_NAMES
    ? withNames(printer.finish(), text)
    : printer.finish()
}

function countLines(text: string, most: number): number {
  let count = 1
  for (let at = text.indexOf('\n'); at >= 0 && count < most; at = text.indexOf('\n', at + 1)) count++
  return count
}
