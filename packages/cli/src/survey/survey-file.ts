import { ToonsmithError } from 'toonsmith'
import type { Interpretation, Loss, NotData } from 'toonsmith/private'
import { attempt, compareRead, counterFor, doubtOf, outcomeOf, PLAIN_TEXT, respell } from 'toonsmith/private'
import type { Comparison, TokenizerName } from 'toonsmith/tokens'
import { foldIfCheaper } from '../convert/convert-text.js'
import { failure, inFile, withExtras } from '../failure/failures.js'
import { Input, type InputFlags } from '../io/input.js'
import { isKeptCapture } from '../proxy/capture-name.js'

export interface SurveyFlags extends InputFlags {
  tokenizer?: TokenizerName
  price?: number
  template?: string
  /** Among several files, a template need not suit them all. */
  isOneOfMany?: boolean
}

/** A file as it is today, and as `--to auto --fold` writes it. It has a comparison too, if it can be read as data. */
export interface CountedFile extends Partial<Comparison> {
  name: string
  kind: Interpretation['kind']
  today: number
  after: number
  notation: 'dense' | 'toon' | 'json' | 'folded' | 'unchanged'
  /** What converting leaves out, or why it is not converted. */
  note?: string
  /** A few lines of what is written. */
  sample: string
}

export interface UnreadableFile {
  name: string
  kind: 'unreadable'
  error: ToonsmithError
}

export type SurveyedFile = CountedFile | UnreadableFile

const SAMPLE_LINES = 8
const SAMPLE_WIDTH = 100
/** Text has next to none of these, and other files have them in their first bytes. */
const BINARY = /[\0-\x06\x10-\x19]/g

const withoutLastBreak = (text: string): string => text.replace(/\r?\n$/, '')

export async function surveyFile(path: string, flags: SurveyFlags): Promise<SurveyedFile> {
  try {
    return count(await Input.load(path, flags), flags)
  } catch (error) {
    // A fault in our flags is not the file's, and would be the same in every row.
    if (!(error instanceof ToonsmithError) || /^BAD_(?:OPTION|USAGE|TEMPLATE)$/.test(error.code)) throw error
    return { name: path === '-' ? 'standard input' : path, kind: 'unreadable', error }
  }
}

function count(input: Input, flags: SurveyFlags): CountedFile {
  const { name } = input.bytes
  refuseBinary(input)
  const text = input.text()
  const counter = counterFor(flags.tokenizer)
  const what = text === '' ? PLAIN_TEXT : input.interpret({ origin: isKeptCapture(name) ? 'raw' : undefined })
  const isNamed = input.statedFormat !== undefined
  const written = what.kind === 'data' ? respell(text, what, isNamed, {}, counter) : fold(text, what, flags)
  const notation = written.notation === 'input' ? 'unchanged' : written.notation
  const today = counter(withoutLastBreak(text))
  const after = notation === 'unchanged' ? today : counter(withoutLastBreak(written.text))
  const note = what.kind !== 'data' || notation !== 'unchanged' ? noteOn(what) : undefined
  if (what.kind === 'data') for (const each of what.warnings) if (each.message !== note) input.tell(each)
  const sample = sampleOf(written.text)
  return { name, kind: what.kind, today, after, notation, note, sample, ...compareFormats(input, what, flags) }
}

function refuseBinary(input: Input): void {
  const [bytes] = input.bytes.chunks()
  const start = attempt(() => input.text())?.slice(0, 4096)
  const isBinary = start === undefined ? bytes.includes(0) : (start.match(BINARY)?.length ?? 0) * 20 > start.length
  if (!isBinary) return
  const hint = 'Unpack it first, if it is an archive; or name its --encoding, if it is text.'
  throw withExtras(failure('UNKNOWN_FORMAT', 'It is a binary file', 'text', hint), { file: input.bytes.name })
}

function fold(text: string, what: NotData, { tokenizer }: SurveyFlags): { notation: 'folded' | 'input'; text: string } {
  const folded = what.kind === 'text' ? foldIfCheaper(text, { tokenizer }) : undefined
  return folded === undefined ? { notation: 'input', text } : { notation: 'folded', text: folded }
}

/** Text that would lose something as data is compared all the same, to show what keeping that costs. */
function compareFormats(input: Input, what: Interpretation, flags: SurveyFlags): Comparison | undefined {
  const format = what.kind === 'text' && what.reason === 'would-lose-words' ? input.detect(false, () => {}) : undefined
  const value =
    what.kind === 'data' ? what.value : format && input.read(format, { ...input.options, onWarning: undefined })
  if (value === undefined) return undefined
  const { tokenizer, price, template } = flags
  const options = { tokenizer, price, template, input: withoutLastBreak(input.text()) }
  const outcome = outcomeOf(() => inFile(input.bytes.name, () => compareRead(value, options, lossIn(what))))
  if (!(outcome instanceof ToonsmithError)) return outcome
  if (template === undefined || !flags.isOneOfMany) throw outcome
  const rest = compareRead(value, { ...options, template: undefined }, lossIn(what))
  return { ...rest, skipped: [...rest.skipped, { format: 'lines', reason: outcome.problem }] }
}

function noteOn(what: Interpretation): string | undefined {
  const reason = what.kind === 'data' ? undefined : what.reason
  if (reason === 'raw') return "The proxy passes it on as it is, as it does a file's contents."
  const message = lossIn(what)?.message
  return reason === 'would-lose-words' ? `${message} To convert it all the same, name its format with --from.` : message
}

function lossIn(what: Interpretation): Loss | undefined {
  if (what.kind !== 'data') return what.detail === undefined ? undefined : { message: what.detail, isAccepted: false }
  const warning = what.warnings.find(doubtOf)
  return warning && { message: warning.message, isAccepted: true }
}

/** From the start; or, where that is as it was, from the first thing that is not. */
function sampleOf(text: string): string {
  const first = /^~(?:\[|dense$)/m.exec(text)?.index ?? 0
  const isFar = text.slice(0, first).split('\n', SAMPLE_LINES).length > SAMPLE_LINES / 2
  const lines = withoutLastBreak(isFar ? `…\n${text.slice(first)}` : text).split(/\r?\n/, SAMPLE_LINES + 1)
  const shown = lines
    .slice(0, SAMPLE_LINES)
    .map((line) => (line.length > SAMPLE_WIDTH ? `${line.slice(0, SAMPLE_WIDTH).toWellFormed()}…` : line))
  return [...shown, ...(lines.length > SAMPLE_LINES ? ['…'] : [])].join('\n')
}
