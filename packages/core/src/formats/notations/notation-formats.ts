import { looksLikeMarker } from '../../decode/notation.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { decode } from '../../notations/decode.js'
import { printDense } from '../../notations/dense/encode-dense.js'
import { encodeFolded } from '../../notations/folded/encode-folded.js'
import { RecordLayout } from '../../notations/lines/encode-records.js'
import { isDeclaration } from '../../notations/names/name-syntax.js'
import { type MarkedName, markedBy, NOTATIONS } from '../../notations/notation-table.js'
import { encode } from '../../notations/toon/encode.js'
import type { EncodeOptions } from '../../notations/toon/encode-options.js'
import { END_MARKER } from '../../syntax/markers.js'
import type { Value } from '../../value/value.js'
import { markerOf } from '../detect/marker-of.js'
import { Sample } from '../detect/sample.js'
import { unsupported } from '../flat-table.js'
import { eachPass, type Format } from '../format.js'
import type { ReadOptions, WriteOptions } from '../options.js'
import { leftOut, placeOf, textError } from '../text-error.js'
import { toonOrYaml } from '../yaml/toon-or-yaml.js'
import { notationOfBatches, readBatches, readItems } from './read-batches.js'
import { writeDenseList, writeToonList } from './write-list.js'

const ROOT_HEADER = /^\[\d+:?[|\t]?\](?::|\{[^"\n]|\{"[^\n]*\}: *\r?(?:\n|$))/
const ROOT_LIST = /^\[\d+[|\t]?\][:{]/

const toonOptions = ({ indentSize, delimiter }: WriteOptions): EncodeOptions =>
  ({ indentSize, delimiter }) as EncodeOptions

export const toon = {
  ...readers('toon'),
  resembles: (sample) => sample.once(toonOrYaml) === 'toon',
  // Escapes and counts.
  syntax: /\\(?:u\w{4}|.)|\[\d+:?[|\t]?\]/g,
  write: (value, options) => encode(value, toonOptions(options)),
  writeList: (items, options) => writeToonList(items, toonOptions(options)),
} satisfies Format

export const dense = { ...readers('dense'), write: printDense, writeList: writeDenseList } satisfies Format

export const lines = {
  ...readers('lines'),
  write(value, { template }) {
    const layout = new RecordLayout(template as string, value)
    return layout.print(layout.records, true)
  },
} satisfies Format

export const folded = {
  ...readers('folded'),
  write(value, options) {
    if (typeof value !== 'string') throw unsupported([], value, 'Folded', 'a string')
    return encodeFolded(value, options)
  },
} satisfies Format

/** One decoder reads them all. Asked for a notation that has a marker, it insists on one. */
function readers(name: 'toon' | MarkedName): Required<Pick<Format, 'announces' | 'read' | 'readList'>> {
  return {
    announces: (sample) => sample.once(announcedNotation) === name,
    read(text, options) {
      if (name !== 'toon') requireMarker(text, name)
      return readDocuments(text, options)
    },
    readList(text, head, options) {
      if (markerOf(head) === 'folded') return undefined
      if (notationOfBatches(head)) return eachPass(readBatches, text, options)
      const [first = '', second = ''] = new Sample(head).lines.filter((line) => !isDeclaration(line))
      const isList = markedBy(first) === 'lines' || ROOT_LIST.test(markedBy(first) === 'dense' ? second : first)
      return isList ? eachPass(readItems, text, options) : undefined
    },
  }
}

function announcedNotation({ text, head, lines }: Sample): 'toon' | MarkedName | undefined {
  // A later release's marker goes to the decoder too, which says what it is.
  if (lines.length > 1 && looksLikeMarker(lines[0].trimEnd(), NOTATIONS)) return markedBy(lines[0]) ?? 'dense'
  if (ROOT_HEADER.test(head)) return 'toon'
  return /^(?:```|~~~)/m.test(head) ? undefined : notationOfBatches(text)
}

function requireMarker(text: string, name: MarkedName): void {
  const [first = '', second] = new Sample(text).lines
  const isMarked = looksLikeMarker(first.trimEnd(), NOTATIONS) || text.match(/^~.*/gm)?.some(markedBy)
  if (isMarked && (second !== undefined || text.includes(`\n${END_MARKER}`))) return
  throw textError('BAD_MARKER', text, 0, {
    problem: isMarked ? 'The document stops after its marker' : 'The document has no marker',
    expected: `${NOTATIONS.marked[name].marker} on the first line, and ${END_MARKER} on the last`,
    hint: 'If it is standard TOON, read it as toon (--from toon).',
  })
}

/** One document, or the batches that `--follow` writes. */
function readDocuments(text: string, options: ReadOptions): Value {
  try {
    const value = decode(text, options)
    const comment = options.onWarning && markerOf(text) !== 'folded' ? findComment(text) : -1
    if (comment >= 0) options.onWarning?.(leftOut('Comments', placeOf(text, comment).line))
    return value
  } catch (error) {
    if (!(error instanceof ToonsmithError) || markerOf(text) === 'folded' || !notationOfBatches(text)) throw error
    return [...readBatches(text, options)]
  }
}

/** The offset of the first comment line, or -1. Between a template and its end, such a line is a row. */
function findComment(text: string): number {
  const first = text.search(/^\ufeff? *#/m)
  if (first < 0 || markedBy(text.trimStart().split('\n', 1)[0]) !== 'lines') return first
  const end = text.search(new RegExp(`^${END_MARKER} *\\r?$`, 'm'))
  return end < 0 ? -1 : text.indexOf('#', end)
}
