import { decodeSettings } from '../../decode/decode-options.js'
import { DocumentReader } from '../../decode/document-reader.js'
import { ValueBuilder } from '../../decode/value-builder.js'
import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { DENSE_MARKER } from '../../notations/dense/dense-notation.js'
import { isLegend } from '../../notations/legends.js'
import { markedBy, NOTATIONS } from '../../notations/notation-table.js'
import { END_MARKER } from '../../syntax/markers.js'
import { keepsOrder } from '../../value/key-order.js'
import type { Value } from '../../value/value.js'
import { readJson } from '../json/read-json.js'
import type { ReadOptions } from '../options.js'
import { leftOut } from '../text-error.js'
import { linesOf } from '../text-window.js'

/** The header of a root TOON list whose items follow on their own lines. */
const LIST_HEADER = /^\[\d+[|\t]?\](?:\{.*\})?: *\r?$/
const CUT_LIST_HEADER = /^\[\d+[|\t]?\]\{.*$/

/** The notation of the batch that a line starts. */
function batchStartedBy(line: string): 'toon' | 'dense' | 'lines' | undefined {
  const name = markedBy(line) ?? (LIST_HEADER.test(line) ? 'toon' : undefined)
  return name === 'toon' || name === 'dense' || name === 'lines' ? name : undefined
}

/** Whether a reader could take a line for the start of a batch, whole or cut. */
export function mayStartBatch(line: string): boolean {
  return batchStartedBy(line) !== undefined || isCutBatchStart(line) || /^\[\d+[|\t]?\]:/.test(line)
}

function isCutBatchStart(line: string): boolean {
  return (line.length > 1 && DENSE_MARKER.startsWith(line)) || CUT_LIST_HEADER.test(line)
}

/** The notation of a text's batches, if it may be the output of `--follow`. */
export function notationOfBatches(text: string): ReturnType<typeof batchStartedBy> {
  // Plain searches are many times as quick as the pattern.
  if (!/^(?:~|\[\d)/.test(text) && !text.includes('\n~') && !text.includes('\n[')) return undefined
  for (const { 0: line, index } of text.matchAll(/^(?:~|\[\d).*/gm)) {
    const name = batchStartedBy(line)
    if (name === undefined) continue
    // A dense batch is a list, and a TOON batch is indented lines and then a blank one.
    const unindented = /\n(?! )/g
    unindented.lastIndex = index
    const end = unindented.exec(text)?.index ?? text.length
    const next = text.slice(end + 1, end + 3)
    return name === 'lines' || (name === 'dense' ? next[0] === '[' : /^\r?\n/.test(next)) ? name : undefined
  }
  return undefined
}

/**
 * Yields the items of the lists that `--follow` writes one after another. A dense batch ends with `~end` and a TOON
 * batch with a blank line. A line between batches is an item too: a record if it is a JSON object, otherwise its text.
 */
export function* readBatches(input: string | Iterable<string>, options: ReadOptions): Iterable<Value> {
  let batch: Batch | undefined
  let number = 0
  let warned = false
  for (const raw of linesOf(input)) {
    const line = raw.endsWith('\r') ? raw.slice(0, -1) : raw
    number++
    if (batch === undefined && batchStartedBy(line))
      batch = new Batch(line[0] === '~' ? END_MARKER : '', number, options)
    if (batch) {
      yield* batch.read(line)
      if (batch.ended) batch = undefined
    } else if (isCutBatchStart(line)) {
      const [problem, expected] = [
        `${quoteInput(line)} is the start of a batch that was cut`,
        'a whole marker or header',
      ]
      throw new ToonsmithError({
        code: 'MISSING_END',
        line: number,
        problem,
        expected,
        hint: 'Get the whole text, or remove this line.',
      })
    } else if (line.trim() !== '' && !isLegend(line)) {
      const message = `Line ${number}: text stands outside the documents. Each such line is kept as an item of the list.`
      if (!warned) options.onWarning?.({ code: 'TRAILING_CONTENT', message, line: number })
      warned = true
      yield looseLine(line, options)
    }
  }
  if (batch) yield* batch.finish()
}

function looseLine(line: string, options: ReadOptions): Value {
  try {
    return line[0] === '{' ? readJson(line, options) : line
  } catch {
    return line
  }
}

/** Yields the items of one document's root list. */
export function* readItems(input: string | Iterable<string>, options: ReadOptions): Iterable<Value> {
  const document = new Batch(undefined, 1, options)
  for (const line of linesOf(input)) yield* document.read(line)
  yield* document.finish()
}

/** Decodes one document a line at a time, and hands over the items of its root list as they are completed. */
class Batch {
  ended = false
  private readonly builder: ValueBuilder
  private readonly reader: DocumentReader
  private lineNumber: number
  /** False once one has been told of, and after a template, where a row may start with "#". */
  private watchesComments = true

  /** @param lastLine The line that ends it; `undefined` if only the end of the input does. */
  constructor(
    private readonly lastLine: string | undefined,
    firstLineNumber: number,
    private readonly options: ReadOptions,
  ) {
    this.builder = new ValueBuilder(keepsOrder(options.numbers))
    this.reader = new DocumentReader(NOTATIONS, this.builder, decodeSettings(options), firstLineNumber)
    this.lineNumber = firstLineNumber
  }

  read(line: string): Value[] {
    this.reader.readLine(line)
    if (this.watchesComments && /^ *#/.test(line)) {
      this.options.onWarning?.(leftOut('Comments', this.lineNumber))
      this.watchesComments = false
    } else if (markedBy(line) === 'lines') this.watchesComments = false
    this.lineNumber++
    if (this.lastLine !== undefined && line.startsWith(this.lastLine) && line.trimEnd() === this.lastLine)
      return this.finish()
    const root = this.builder.result()
    // The last item may still be open.
    return Array.isArray(root) && root.length > 64 ? root.splice(0, root.length - 1) : []
  }

  finish(): Value[] {
    this.ended = true
    this.reader.finish()
    const root = this.builder.result()
    return Array.isArray(root) ? root : [root]
  }
}
