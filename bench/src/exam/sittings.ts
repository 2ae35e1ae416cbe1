import { readFileSync } from 'node:fs'
import { inRoot } from '../locations.js'
import { type Mark, markSheets, readReplies } from './mark.js'
import { sheetsOf } from './sheets.js'

/** One model's published answers to one saved paper, both in bench/exam. */
interface Listing {
  model: string
  paper: string
  answers: string
  /** The two formats, for data and for text, that the finding names. */
  headline: [string, string]
  /** What the marks do and do not show. */
  verdict: string
  method: string
}

export interface Sitting extends Listing {
  marks: Mark[]
  unanswered: number
}

const readJson = <T>(name: string): T => JSON.parse(readFileSync(inRoot('bench/exam', name), 'utf8'))

export function markSittings(): Sitting[] {
  return readJson<Listing[]>('sittings.json').map((listing) => {
    const sheets = sheetsOf(readJson(listing.paper))
    const replies = readReplies(inRoot('bench/exam', listing.answers))
    const unanswered = sheets.filter(({ id }) => !replies.has(id)).length
    return { ...listing, marks: markSheets(sheets, replies), unanswered }
  })
}
