import type { WriteOptions } from '../formats/options.js'
import type { Asking, Keep, PackOptions } from '../settings/options.js'
import { DEFAULTS } from '../settings/table.js'
import { counterFor } from '../tokens/count-tokens.js'
import type { Counter } from '../tokens/counter.js'
import type { PathStep } from '../value/format-path.js'
import type { Window } from './cut/pager.js'
import type { Reading } from './output.js'

export interface Settings extends PackOptions {
  /** For TOON. */
  delimiter?: WriteOptions['delimiter']
  /** The paths that draw no word where they match nothing. */
  sharedPaths?: readonly string[]
}

/** Words the notice that tells a model how to get what is missing. An overview may have a `part` that is worth asking for. */
export type Directions = (page: {
  payload: string
  hasNext: boolean
  isOverview?: boolean
  part?: PathStep[]
}) => string

/** What becomes of the part that a budget cuts. */
export interface Rest {
  /** The fullest first. The first that the budget has room for is taken, if any. */
  directions: Directions[]
  canBeFetched: boolean
}

/** All that one way in does differently from another, apart from what it knows of an output's source. */
export interface Way {
  /** A document reads back: it has no sentences of ours, and no legend unasked. Otherwise it is a message. */
  isDocument?: boolean
  /** Whether more follows on the same stream, so that only a notation with an end will do. */
  needsEnd?: boolean
  rest?: Rest
  /** Whether a call with an `offset` would give the next page, even if nothing is kept. */
  takesOffset?: boolean
  /** Set if the value is a list that is one page of something larger. */
  window?: Window
}

/** All that decides how one output is written, with the defaults filled in. */
export interface Job
  extends Pick<Reading, 'before' | 'after' | 'isAnswer' | 'wantsOutline'>,
    Pick<Way, 'isDocument' | 'window'> {
  options: Settings & { maxTokens?: number }
  count: Counter
  /** Those that data may be written in. */
  notations: readonly ('dense' | 'toon' | 'json')[]
  /** Whether a spelling may not even move a default to the end of its record. */
  keepsOrder: boolean
  keep: Keep
  /** Whether a notice may name the offset of the next page. */
  promisesNext: boolean
  directions?: Directions
  /** Said after the caller's own notes. */
  notes: readonly string[]
  leftOut: readonly string[]
}

/** @param directions Those of the way's `rest` that are being tried. */
export function jobFor(reading: Reading, settings: Settings, way: Way, directions?: Directions): Job {
  const { before, after, isAnswer, wantsOutline, notes = [], leftOut = [] } = reading
  const { isDocument, window } = way
  const canFetch = directions !== undefined && way.rest?.canBeFetched === true
  const names = settings.reader !== 'small' && (settings.names ?? DEFAULTS.names)
  return {
    ...{ before, after, isAnswer, wantsOutline, notes, leftOut, isDocument, window, directions },
    options: { ...settings, names, maxTokens: settings.maxTokens ?? undefined },
    count: counterFor(settings.tokenizer),
    notations: notationsFor(reading, settings, way),
    keepsOrder: isDocument === true && reading.what.kind === 'data' && hasOrder(reading.what.format),
    keep: window ? 'start' : keepFor(reading, settings, canFetch),
    promisesNext: canFetch || way.takesOffset === true,
  }
}

/** The order of XML's elements and of a table's columns is something that their readers go by. */
export const hasOrder = (format = ''): boolean => ['xml', 'csv', 'tsv', 'table', 'markdown', 'logfmt'].includes(format)

function notationsFor({ before, after }: Reading, { reader }: Settings, way: Way): Job['notations'] {
  if (way.needsEnd) return ['dense']
  // TOON has no mark of its own: in a document a line of prose would be read as part of it, and a fence would misname it.
  const toon = (way.isDocument && (before || after)) || /```\w+$/.test(before ?? '') ? [] : (['toon'] as const)
  // A small model read only TOON within three points of JSON. docs/accuracy.md has the exam.
  return reader === 'small' ? [...toon, 'json'] : ['dense', ...toon, 'json']
}

function keepFor({ what }: Reading, settings: Settings, canFetch: boolean): Keep {
  const { keep, offset } = settings
  const wantsPage = keep === undefined || keep === 'overview' ? offset !== undefined : Boolean(offset)
  if (wantsPage || asksQuestion(settings)) return 'start'
  // A model may have to quote any line of a file or a diff.
  if (what.kind === 'verbatim' && what.reason !== 'raw') return keep === 'ends' ? keep : 'start'
  // A small model answered no more from an overview than from a page, and took more calls. bench/trial/README.md has the trial.
  return keep ?? (canFetch && settings.reader !== 'small' ? 'overview' : 'unusual')
}

/** Whether the settings ask for other data, or a particular spelling, than a text has. */
export function asksForData({ fields, labels, template, notation = DEFAULTS.notation }: PackOptions): boolean {
  return (fields ?? labels ?? template) !== undefined || notation !== 'auto'
}

/** Whether the settings ask a question, whose answer takes the place of the result. */
export function asksQuestion({ search, regex, lines }: Asking): boolean {
  return (search ?? regex ?? lines) !== undefined
}
