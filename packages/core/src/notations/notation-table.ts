import type { NotationTable } from '../decode/notation.js'
import { dense } from './dense/dense-notation.js'
import { folded } from './folded/folded-notation.js'
import { lines } from './lines/lines-notation.js'
import { openToon } from './toon/toon-notation.js'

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
