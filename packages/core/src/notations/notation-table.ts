import type { NotationTable } from '../decode/notation.js'
import { dense } from './dense/dense-notation.js'
import { ROW_KEY } from './dense/pattern.js'
import { folded } from './folded/folded-notation.js'
import { lines } from './lines/lines-notation.js'
import { NAMES_LEGEND, ROW_KEY_LEGEND } from './names/legend.js'
import { openToon, TOON_LEGEND } from './toon/toon-notation.js'

/** Every notation that `decode` reads. */
export const NOTATIONS = {
  openUnmarked: openToon,
  marked: { dense, lines, folded },
} satisfies NotationTable

export type MarkedName = keyof typeof NOTATIONS.marked

const MARKED_NAMES = Object.keys(NOTATIONS.marked) as MarkedName[]

/** The notation whose marker a line is. */
export function markedBy(line: string): MarkedName | undefined {
  return line[0] === '~' ? MARKED_NAMES.find((name) => NOTATIONS.marked[name].opening.test(line.trimEnd())) : undefined
}

export function isNotation(name: string | undefined): name is 'toon' | MarkedName {
  return name === 'toon' || MARKED_NAMES.includes(name as MarkedName)
}

/** What explains a notation to a model. JSON and plain text need nothing. */
function legendOf(name: string): string | undefined {
  if (!isNotation(name)) return undefined
  return name === 'toon' ? TOON_LEGEND : NOTATIONS.marked[name].legend
}

/** The legends for a text that is written in these notations. That of names goes only where they are used. */
export function legendsOf(notations: readonly string[], text: string): string[] {
  const legends = [...new Set(notations)].flatMap((notation) => legendOf(notation) ?? [])
  if (legends.length > 0 && /^~(?:dense|folded)\n~let /m.test(text)) legends.push(NAMES_LEGEND)
  if (notations.includes('dense') && text.includes(`\${${ROW_KEY}}`)) legends.push(ROW_KEY_LEGEND)
  return legends
}

/** The legends that a text has in it. */
export function legendsIn(text: string): string[] {
  return [dense.legend, folded.legend, NAMES_LEGEND, ROW_KEY_LEGEND].filter((legend) => text.includes(legend))
}
