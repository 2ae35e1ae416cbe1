import { type Candidate, show } from './question.js'

const WORD = /[A-Za-z0-9_][\w.-]{2,}\w/g
const PATH = /(?<=^|[\s("'])\.?\/?[\w@.-]+(?:\/[\w@.-]+)+(?=$|[\s:()"'])/gm
/** As grep prints a match's neighbours: `a/b.ts-12-code`. */
const WITH_LINE_NUMBER = /\.\w+-\d+-/
const LONGEST_LINE = 160
const MOST_LINES = 25

/**
 * Every question about a text, by kind. Only what folding has changed is asked about, so that no answer can be copied
 * or counted from `folded` as it stands.
 */
export function textQuestions(text: string, folded: string): Record<string, Candidate[]> {
  const linesWith = (word: string, within = text): string[] => within.split('\n').filter((line) => line.includes(word))
  const words = [...new Set(text.match(WORD))].map((word) => ({ word, lines: linesWith(word) }))
  const paths = [...new Set(text.match(PATH))].filter((path) => !WITH_LINE_NUMBER.test(path))
  const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)
  return {
    'restoring a line': words
      .filter(({ lines }) => lines.length === 1 && lines[0].length <= LONGEST_LINE && !folded.includes(lines[0].trim()))
      .map(({ word, lines }) => ({
        text: `One line holds ${show(word)}. Give that whole line, exactly as the program printed it.`,
        answer: lines[0],
      })),
    'copying a path': paths
      .filter((path) => !folded.includes(path) && paths.filter((other) => other.endsWith(nameOf(path))).length === 1)
      .map((path) => ({
        text: `One path ends in ${show(nameOf(path))}. Give that whole path, as the program printed it.`,
        answer: path,
      })),
    'counting lines': words
      .filter(({ word, lines }) => lines.length <= MOST_LINES && lines.length !== linesWith(word, folded).length)
      .map(({ word, lines }) => ({
        text: `How many of the lines that the program printed hold ${show(word)}?`,
        answer: lines.length,
      })),
  }
}
