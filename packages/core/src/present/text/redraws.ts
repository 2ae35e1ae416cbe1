import { ESCAPE, effectOf, withoutEscapes } from '../../syntax/escapes.js'

export interface Redrawn {
  /** With as many lines as the text had. */
  text: string
  /** The frames that were left out. */
  dropped: string[]
}

const BAR = /[#=>.\-_*█▉▊▋▌▍▎▏░▒▓━─╸╺■□\u2800-\u28ff|/\\\s]+/g
/** A share, a count out of a total, a size, a bar or a spinner. */
const SHOWS_PROGRESS = /\d ?%|\d ?\/ ?\d|\d ?[kKMG]i?B|[#=█━░■]{3}|[\u2800-\u28ff]/
/** `[12/80] Building`, where the words that follow name the step. */
const NUMBERED_STEP = /^\W{0,3}(\d+) ?\/ ?(\d+)\W{1,3}\p{L}/u
const TROUBLE = /\b(?:fail|error|warn|fatal)\w*(?![./\w-])/i
const RETURN_OR_ERASE = /\r|\x1b\[(?:[01]?G|[02]?K)/g
/** A longer frame would not fit a terminal's line. */
const LONGEST_FRAME = 400

/**
 * Leaves out each frame that is plainly an earlier state of the one that is drawn over it. Any other text around a
 * carriage return stays, and so does the return.
 */
export function withoutRedraws(text: string): Redrawn {
  const dropped: string[] = []
  if (!/\r(?!\n)|\x1b/.test(text)) return { text, dropped }
  const lines = text.split('\n').map((line) => {
    const end = line.endsWith('\r') ? '\r' : ''
    const all = line.slice(0, line.length - end.length)
    const frames = all.replace(ESCAPE, (sequence) => (effectOf(sequence) === 'return' ? '\r' : sequence)).split('\r')
    if (frames.length === 1) return line
    const drawn = frames.filter((frame) => frame.trim() !== '')
    const kept = drawn.filter((frame, at) => {
      const isStale = at + 1 < drawn.length && isRedrawnAs(withoutEscapes(frame), withoutEscapes(drawn[at + 1]))
      if (isStale) dropped.push(frame)
      return !isStale
    })
    return kept.join('\r') + end
  })
  return { text: lines.join('\n'), dropped }
}

/** Leaves out what a terminal was told to erase: all before an erase of the line, or of its rest after a return. */
export function withoutErased(text: string): Redrawn {
  const dropped: string[] = []
  if (!text.includes('\x1b')) return { text, dropped }
  const lines = text.split('\n').map((line) => {
    let [frame, kept] = [0, 0]
    for (const { 0: sequence, index } of line.includes('K') ? line.matchAll(RETURN_OR_ERASE) : []) {
      if (sequence === '\x1b[2K') kept = index
      else if (sequence.endsWith('K')) kept = Math.max(kept, frame)
      else frame = index + sequence.length
    }
    const erased = withoutEscapes(line.slice(0, kept)).split('\r')
    for (const each of erased) if (each.trim() !== '') dropped.push(each)
    return line.slice(kept)
  })
  return { text: lines.join('\n'), dropped }
}

export const showsProgress = (frame: string): boolean => SHOWS_PROGRESS.test(frame)

function isRedrawnAs(frame: string, next: string): boolean {
  if (frame.length > LONGEST_FRAME || next.length > LONGEST_FRAME || !showsProgress(frame)) return false
  if (next.startsWith(frame.trimEnd()) && !/^[\p{L}\d.]/u.test(next.slice(frame.trimEnd().length))) return true
  if (wordsOfFrame(frame) === wordsOfFrame(next)) return firstNumber(frame) <= firstNumber(next)
  const [step, nextStep] = [NUMBERED_STEP.exec(frame), NUMBERED_STEP.exec(next)]
  return step !== null && step[2] === nextStep?.[2] && +step[1] <= +nextStep[1] && !TROUBLE.test(frame)
}

/** What stays the same while a frame is redrawn. A number within a word, as in `part2`, is of the word. */
function wordsOfFrame(frame: string): string {
  return frame.replace(/(?<![\p{L}\d_])[\d.,:?]*[\d?] ?(?:[kKMG]i?)?/gu, '').replace(BAR, '')
}

const firstNumber = (frame: string): number => Number.parseFloat(/\d+(?:\.\d+)?(?= ?[%/])/.exec(frame)?.[0] ?? '0')
