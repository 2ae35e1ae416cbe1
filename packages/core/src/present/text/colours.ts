import { ESCAPE, effectOf, withoutEscapes } from '../../syntax/escapes.js'

/** Words that a terminal would show in one colour. */
interface Stretch {
  text: string
  colour: 'red' | 'green' | 'struck' | undefined
}

const ENDS_IN_WORD = /(?:[\p{L}\p{N}_]|\d[.,])$/u
const STARTS_AS_WORD = /^(?:[\p{L}\p{N}_]|[.,]\d)/u
/** A number's unit is often set in another shade, and still belongs to it. */
const UNIT = /^(?:[nµum]?s|[kKMG]i?B)(?![\p{L}\p{N}_])/u
const WORD = /[\p{L}\p{N}]/u
/** What says in signs or words that something is wrong or gone, as red does. */
const SAYS_WHAT_RED_DOES = /^\s*[-<!]|[✗✘✕✖×❌❯●⎯]|fail|err|warn|fatal|panic|not ok|expect|receiv|remov|delet|modif/i

/**
 * The text without the codes that only colour it or erase blanks. A line keeps them where they alone part two words,
 * and the whole text where they alone mark words: `undefined` then.
 */
export function withoutColours(text: string): string | undefined {
  if (!text.includes('\x1b')) return text
  const lines = text.split('\n')
  if (marksWordsByColour(lines.filter((line) => line.includes('\x1b')))) return undefined
  return lines.map((line) => (line.includes('\x1b') ? (uncoloured(line) ?? line) : line)).join('\n')
}

/** `undefined` if two words would become one. */
function uncoloured(line: string): string | undefined {
  const pieces: string[] = []
  let [done, tail] = [0, '']
  const add = (piece: string): boolean => {
    if (piece === '') return true
    const joins = ENDS_IN_WORD.test(tail) && STARTS_AS_WORD.test(piece) && !(/\d$/.test(tail) && UNIT.test(piece))
    const makesNumber = /(?:^|\D)[-.]$/.test(tail) && /^\d/.test(piece)
    pieces.push(piece)
    tail = (tail + piece).slice(-2)
    return !joins && !makesNumber
  }
  for (const { 0: sequence, index } of line.matchAll(ESCAPE)) {
    const effect = effectOf(sequence)
    if (effect !== 'style' && effect !== 'erase') continue
    if (!add(line.slice(done, index))) return undefined
    done = index + sequence.length
  }
  return add(line.slice(done)) ? pieces.join('') : undefined
}

/** As in a diff by words, or a list in which only red tells the bad from the good. */
function marksWordsByColour(lines: string[]): boolean {
  let [hasRed, hasGreen, isRedExplained] = [false, false, false]
  for (const line of lines) {
    const stretches = stretchesOf(line).filter(({ text }) => text.trim() !== '')
    const holds = (at: number, colour: Stretch['colour']): boolean =>
      stretches[at]?.colour === colour && WORD.test(stretches[at].text)
    const places = [...stretches.keys()]
    const isExplained = (): boolean => SAYS_WHAT_RED_DOES.test(withoutEscapes(line))
    if (places.some((at) => holds(at, 'struck'))) return true
    if (places.some((at) => holds(at, 'red') && holds(at + 1, 'green') && !SAYS_WHAT_RED_DOES.test(stretches[at].text)))
      return true
    hasGreen ||= stretches.some(({ text, colour }) => colour === 'green' && /\p{L}/u.test(text))
    if (!stretches.some(({ colour }) => colour === 'red')) continue
    hasRed ||= places.some((at) => holds(at, 'red'))
    isRedExplained ||= isExplained()
  }
  return hasRed && hasGreen && !isRedExplained
}

function stretchesOf(line: string): Stretch[] {
  const stretches: Stretch[] = []
  let done = 0
  let colour: Stretch['colour']
  for (const { 0: sequence, index } of line.matchAll(ESCAPE)) {
    if (index > done) stretches.push({ text: line.slice(done, index), colour })
    done = index + sequence.length
    if (sequence.endsWith('m')) colour = colourAfter(sequence.slice(2, -1), colour)
  }
  return [...stretches, { text: line.slice(done), colour }]
}

function colourAfter(parameters: string, before: Stretch['colour']): Stretch['colour'] {
  let colour = before
  // The numbers after 38 and 48 spell one colour of many, and are no codes themselves.
  for (const code of parameters
    .replace(/\b([34]8)(?:;5;\d+|;2(?:;\d+){3})/g, '$1')
    .split(';')
    .map(Number)) {
    if (code === 9) colour = 'struck'
    else if (code % 60 === 31) colour = 'red'
    else if (code % 60 === 32) colour = 'green'
    else if (code === 0 || code === 29 || (code % 60 >= 30 && code % 60 <= 39)) colour = undefined
  }
  return colour
}
