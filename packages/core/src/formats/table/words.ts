import { eastAsianWidth } from 'get-east-asian-width'

/** How many columns a program takes a text to fill. */
export type Measure = (text: string) => number

export const isAscii = (text: string): boolean => /^[\0-\x7f]*$/.test(text)

export const onScreen: Measure = (text) => {
  if (isAscii(text)) return text.length
  let width = 0
  for (const character of text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, ''))
    width += eastAsianWidth(character.codePointAt(0) as number)
  return width
}

/** Programs pad by what a terminal shows, by code points, or by bytes. */
export const MEASURES: Measure[] = [
  onScreen,
  (text) => [...text].length,
  (text) => new TextEncoder().encode(text).length,
]

/** A run of characters between spaces. `start` and `end` are columns, and `from` and `to` offsets in its line. */
export interface Word {
  start: number
  end: number
  from: number
  to: number
}

export interface TableLine {
  text: string
  /** Counted from 1. */
  line: number
}

export interface Row extends TableLine {
  words: Word[]
}

const TAB_STOP = 8

export function withWords({ text, line }: TableLine, measure: Measure): Row {
  const words: Word[] = []
  let column = 0
  for (const { 0: piece, index } of text.matchAll(/ +|\t|[^ \t]+/g)) {
    const start = column
    column = piece === '\t' ? column + TAB_STOP - (column % TAB_STOP) : column + measure(piece)
    if (piece[0] !== ' ' && piece !== '\t') words.push({ start, end: column, from: index, to: index + piece.length })
  }
  return { text, line, words }
}

/** All that stands from the first of some words to the last. */
export function textOf({ text }: TableLine, words: Word[]): string {
  return words.length === 0 ? '' : text.slice(words[0].from, words[words.length - 1].to)
}
