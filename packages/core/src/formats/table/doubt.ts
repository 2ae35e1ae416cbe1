import { ToonsmithError } from '../../errors/toonsmith-error.js'
import type { TableLine } from './words.js'

/** A table that could be read in two ways is not read at all. */
export function doubtAbout(
  { text, line }: TableLine,
  problem: string,
  hint = 'Ask the program for JSON or CSV, or for wider columns.',
): ToonsmithError {
  const expected = 'a header, and under it rows whose cells stand in its columns'
  return new ToonsmithError({ code: 'AMBIGUOUS_FORMAT', line, column: 1, source: text, problem, expected, hint })
}

export const ONLY_THE_TABLE = 'Give the table alone, for example through tail -n +2 or head -n -1.'
