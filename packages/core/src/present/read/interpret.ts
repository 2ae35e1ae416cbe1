import { attempt, outcomeOf } from '../../errors/attempt.js'
import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { detect } from '../../formats/detect/detect-format.js'
import type { Format } from '../../formats/format.js'
import { GUESSED } from '../../formats/guessed-formats.js'
import { parseContainer } from '../../formats/json/read-json.js'
import type { Field, ReadOptions, Warning } from '../../formats/options.js'
import { mayBePython } from '../../formats/python/python-format.js'
import { readWith } from '../../formats/read-with.js'
import type { ReadableFormat } from '../../formats/registry.js'
import { isDiff } from '../../syntax/diff-hunks.js'
import type { Value } from '../../value/value.js'
import { isScalar } from '../../value/value.js'
import type { Origin } from '../output.js'
import { findLostWord } from './lost-words.js'
import { hasPlainHeader } from './plain-header.js'

/** Why output was not taken for data. `--stats` and the proxy's log show it. */
export type Reason =
  | Origin
  | 'diff'
  | 'plain-text'
  /** It looks like a table, but its first row may be a record. */
  | 'no-header'
  /** As data it would lose words: comments, a title, a spelling. */
  | 'would-lose-words'
  /** It is broken, ambiguous or too large. */
  | 'unreadable'

export interface Data {
  kind: 'data'
  value: Value
  /** Absent if it never was text. */
  format?: ReadableFormat
  /** What the reader got past. They apply only if the value is written in place of the text. */
  warnings: Warning[]
  /** What it found out about each column. */
  fields?: Field[]
}

export interface NotData {
  /** Text may be respelled, if nothing is lost. What is verbatim may only be cut. */
  kind: 'text' | 'verbatim'
  reason: Reason
  /** For the user, where the text might have been expected to convert. */
  detail?: string
  /** What it would be as data, if that would lose words. */
  asData?: Value
}

export type Interpretation = Data | NotData

/** How the user said that a text should be read. */
export interface ReadSettings extends Omit<ReadOptions, 'onWarning'> {
  /** The registry, where the user may name a format that is never guessed. */
  formats?: Readonly<Record<ReadableFormat, Format>>
  /** Called before the text is read as a format. It may refuse by throwing. */
  admit?: (format: ReadableFormat) => void
}

/** What is known of a piece of output besides its text. */
interface Circumstances extends ReadSettings {
  /** The format that somebody named. The text is then read as that, and a fault in it is thrown. */
  format?: ReadableFormat
  /** Fields that the caller asked for by name, which vouches for a header that has one of them. */
  fields?: readonly string[]
}

export const PLAIN_TEXT: NotData = { kind: 'text', reason: 'plain-text' }
export const AS_IT_CAME: NotData = { kind: 'verbatim', reason: 'raw' }

/** Says what a piece of output is. Where nobody named a format, it is data only if every word of it would survive. */
export function interpret(text: string, circumstances: Circumstances = {}): Interpretation {
  const { format } = circumstances
  const named = format && read(text, format, circumstances, [])
  if (named) return format === 'folded' ? PLAIN_TEXT : named
  const readUnnamed = (): Interpretation => {
    const outcome = outcomeOf(() => interpretUnnamed(text, circumstances))
    return outcome instanceof ToonsmithError ? unreadable(outcome) : outcome
  }
  // The commonest output by far is spared the search for the other kinds.
  const likelyJson = /^[\s[]*\{\s*"/.test(text) ? readUnnamed() : undefined
  if (likelyJson?.kind === 'data' && likelyJson.format === 'json') return likelyJson
  if (isDiff(text)) return { kind: 'verbatim', reason: 'diff' }
  const asPython = mayBePython(text) && parseContainer(text) === undefined
  const literal = asPython ? attempt(() => read(text, 'python', circumstances, [])) : undefined
  return literal && !isScalar(literal.value) ? literal : (likelyJson ?? readUnnamed())
}

function unreadable({ message }: Error): NotData {
  return { kind: 'text', reason: 'unreadable', detail: message }
}

function interpretUnnamed(text: string, circumstances: Circumstances): Interpretation {
  const warnings: Warning[] = []
  const onWarning = (warning: Warning): void => void warnings.push(warning)
  const detected = detect(text, { indentSize: circumstances.indentSize, onWarning })
  if (detected === undefined) return PLAIN_TEXT
  const { format, isGuess } = detected
  if (text.length > (GUESSED[format]?.largestGuessed ?? text.length))
    return {
      kind: 'text',
      reason: 'unreadable',
      detail: `It is too large to read on a guess. Name the format: --from ${format}`,
    }
  const headless = whyNoTable(text, format, circumstances.fields)
  if (headless) return headless
  const data = read(text, format, circumstances, warnings)
  if (isScalar(data.value)) return PLAIN_TEXT
  const [doubt] = warnings.flatMap((warning) => whyStaysText(warning) ?? [])
  const lost = !doubt && isGuess ? findLostWord(text, data.value, GUESSED[format]?.syntax) : undefined
  const detail = lost === undefined ? doubt?.detail : `As ${format}, it would lose ${quoteInput(lost)}.`
  return detail === undefined ? data : { kind: 'text', reason: 'would-lose-words', detail, asData: data.value }
}

function read(text: string, format: ReadableFormat, circumstances: Circumstances, warnings: Warning[]): Data {
  circumstances.admit?.(format)
  const onWarning = (warning: Warning): void => void warnings.push(warning)
  let fields: Field[] | undefined
  const onFields = (found: Field[]): void => {
    fields = found
  }
  const value = readWith(circumstances.formats?.[format] ?? GUESSED[format], format, text, {
    ...circumstances,
    numbers: circumstances.numbers ?? 'exact',
    onWarning,
    onFields,
  })
  return { kind: 'data', value, format, warnings, fields }
}

/** Why unnamed text that drew this warning must stay text. A repeated key passes only where the user allowed it. */
export function whyStaysText({ code, message }: Warning): NotData | undefined {
  if (code === 'KEPT_AS_TEXT' || code === 'DUPLICATE_KEY') return undefined
  return { kind: 'text', reason: 'would-lose-words', detail: `If it were converted: ${message}` }
}

/** Why unnamed text that starts like this is no table, although it resembles one. */
export function whyNoTable(head: string, format: ReadableFormat, fields: readonly string[] = []): NotData | undefined {
  const rows = GUESSED[format]?.firstRows?.(head)
  if (rows === undefined || hasPlainHeader(rows) || rows[0]?.some((name) => fields.includes(name))) return undefined
  const detail = `Its first row is not plainly a header. If it is one, name the format: --from ${format}`
  return { kind: 'text', reason: 'no-header', detail }
}
