export interface Fenced {
  /** The fenced text, after as many line breaks as stood before it, so that errors keep their line numbers. */
  text: string
  language: string
  /** What stands above it. */
  before: string
  /** Whether there are words outside the fence. */
  hasProse: boolean
}

const OPENING = /^(`{3,}|~{3,}) {0,9}([\w-]*) {0,9}\r?$/m

/** What stands above the first line that opens a fence; `undefined` if there is none. */
export function aboveFence(text: string): string | undefined {
  const at = text.search(OPENING)
  return at < 0 ? undefined : text.slice(0, at)
}

/** Finds the block of a model's answer, if `text` has exactly one. */
export function findFence(text: string): Fenced | undefined {
  if (!text.includes('```') && !text.includes('~~~')) return undefined
  const opening = OPENING.exec(text)
  if (!opening) return undefined
  const start = opening.index + opening[0].length + 1
  const closings = [...text.slice(start).matchAll(/^(`{3,}|~{3,})[^\n]*$/gm)].filter(([, marks]) =>
    marks.startsWith(opening[1]),
  )
  if (closings.length !== 1) return undefined
  const end = start + closings[0].index
  const before = text.slice(0, opening.index)
  return {
    text: '\n'.repeat(before.split('\n').length) + text.slice(start, end),
    before,
    language: opening[2].toLowerCase(),
    hasProse: before.trim() !== '' || text.slice(end + closings[0][1].length).trim() !== '',
  }
}
