// Every number that decides what a digest shows. `npm run bench:cuts -- LOGS` scores a change to any of them.

/** How the sources of lines share a digest, for as long as each has something to offer. */
export const SHARE = {
  failures: 5,
  /** What has a word of failure, but not as its status. */
  doubtful: 0.4,
  /** The lines before the first failing exit. */
  leadUp: 4,
  /** The lines before a later one. */
  laterLeadUp: 3,
  /** The last lines of a run that was broken off. */
  brokenOff: 2,
  /** The last lines of any other run that failed. */
  tail: 0.3,
  odd: 1.5,
  /** The start and the end of a text that reports on no work, each. */
  ends: 1.5,
}

/** Failures take turns, the lowest first. Each of these adds to a turn. */
export const DELAY = {
  /** For each instalment after the first. */
  instalment: 0.8,
  /** For each doubling of the number of failures before it that differ from it only in values. */
  variant: 0.6,
  /** It has no message, or no place. */
  bare: 0.6,
  /** For each doubling of its distance from the failing exit, in units of `NEAR`. */
  distance: 0.4,
  afterExit: 2,
}

/** In lines. */
export const NEAR = 100

/** A failure's lines are dealt in instalments that end at these, so that each has its first before any has its second. */
export const INSTALMENTS = [5, 9, 15, 40]
/** The same for the names of the failures like it. */
export const NAMES = [3, 20, 60]

/** In characters. */
export const SIZE = {
  failingLine: 500,
  otherLine: 200,
  /** What the notice of a gap costs. A shorter gap is cheaper to show. */
  gap: 40,
  passingRun: 300,
}

/** The most lines that are read for one failure: under a name, under a message, and past the end of a message. */
export const LINES = { failure: 200, message: 40, paragraph: 6 }

/** So many lines that are alike are each worth showing. */
export const FEW = 3
/** In bits. In a log, any word that is rarer than the usual one is worth an example. Elsewhere it must be eight times as rare. */
export const LEAST_SURPRISE = { log: 0.3, other: 3 }
