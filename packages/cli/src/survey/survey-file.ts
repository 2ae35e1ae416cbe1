import { ToonsmithError } from 'toonsmith'
import type { Interpretation } from 'toonsmith/present'
import { POLICIES, Presenter } from 'toonsmith/present'
import { attempt, counterFor, legendsOf, outcomeOf, priceOf, withoutLastLineEnd } from 'toonsmith/private'
import type { Verdict } from 'toonsmith/reports'
import { compareFormats, conversationsIn, lossIn } from 'toonsmith/reports'
import type { Comparison, TokenizerName } from 'toonsmith/tokens'
import { readForAuto } from '../convert/convert-auto.js'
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
  /** Those that a model needs to read it. */
  legends: string[]
}

export interface UnreadableFile {
  name: string
  kind: 'unreadable'
  error: ToonsmithError
}

export type SurveyedFile = CountedFile | UnreadableFile

const OF_A_CONVERSATION = "This looks like a conversation. To count its tools' results, add --conversations."
const SAMPLE_LINES = 8
const SAMPLE_WIDTH = 100
/** Text has next to none of these, and other files have them in their first bytes. */
const BINARY = /[\0-\x06\x10-\x19]/g

export async function surveyFile(path: string, flags: SurveyFlags): Promise<SurveyedFile> {
  try {
    return await count(await Input.load(path, flags), flags)
  } catch (error) {
    // A fault in our flags is not the file's, and would be the same in every row.
    if (!(error instanceof ToonsmithError) || /^BAD_(?:OPTION|USAGE|TEMPLATE)$/.test(error.code)) throw error
    return { name: path === '-' ? 'standard input' : path, kind: 'unreadable', error }
  }
}

async function count(input: Input, flags: SurveyFlags): Promise<CountedFile> {
  const { name } = input.bytes
  refuseBinary(input)
  const counter = counterFor(flags.tokenizer)
  const { text, ...verdict } = await present(new Presenter(POLICIES.auto, { count: counter }), input)
  const { what, spelling, candidates } = verdict
  const notation = (spelling === 'input' ? 'unchanged' : spelling) as CountedFile['notation']
  const today = candidates.find((each) => each.notation === 'input')?.tokens ?? 0
  const after = spelling === 'input' ? today : priceOf(text, counter)
  const isConversation = what.kind === 'data' && conversationsIn(what.value).length > 0
  const ofReading = what.kind !== 'data' || spelling !== 'input' ? noteOn(what) : undefined
  const note = ofReading ?? (isConversation ? OF_A_CONVERSATION : undefined)
  if (what.kind === 'data') for (const each of what.warnings) if (each.message !== note) input.tell(each)
  return {
    name,
    kind: what.kind,
    today,
    after,
    notation,
    note,
    sample: sampleOf(text),
    legends: spelling === 'input' ? [] : legendsOf(text.match(/(?<=^~)(?:dense|folded)$/gm) ?? [], text),
    ...inEveryFormat(input, verdict, flags),
  }
}

/** What `--to auto --fold` writes for a file. */
async function present(presenter: Presenter, input: Input): Promise<Verdict & { text: string }> {
  const isLeftAlone = input.text() === '' || isKeptCapture(input.bytes.name)
  const read = isLeftAlone
    ? presenter.read(input.asOutput(input.text() === '' ? 'text' : 'raw'))
    : await readForAuto(presenter, input, { fold: true })
  if ('items' in read) {
    const { kind, warnings, items, spelling } = read
    const what = { kind, warnings, value: [...items()] }
    return { what, spelling, candidates: read.candidates(), text: [...read.pieces()].join('') }
  }
  const presented = presenter.present({ ...read, text: input.text() }, { fold: true })
  return { what: read.what, spelling: presented.spelling, candidates: presented.candidates(), text: presented.text }
}

function refuseBinary(input: Input): void {
  const [bytes] = input.bytes.chunks()
  const start = attempt(() => input.text())?.slice(0, 4096)
  const isBinary = start === undefined ? bytes.includes(0) : (start.match(BINARY)?.length ?? 0) * 20 > start.length
  if (!isBinary) return
  const hint = 'Unpack it first, if it is an archive; or name its --encoding, if it is text.'
  throw withExtras(failure('UNKNOWN_FORMAT', 'It is a binary file', 'text', hint), { file: input.bytes.name })
}

function inEveryFormat(input: Input, verdict: Verdict, flags: SurveyFlags): Comparison | undefined {
  const { tokenizer, price, template } = flags
  const options = { tokenizer, price, template, input: input.text() }
  const outcome = outcomeOf(() => inFile(input.bytes.name, () => compareFormats(verdict, options)))
  if (!(outcome instanceof ToonsmithError)) return outcome
  if (template === undefined || !flags.isOneOfMany) throw outcome
  const rest = compareFormats(verdict, { ...options, template: undefined }) as Comparison
  return { ...rest, skipped: [...rest.skipped, { format: 'lines', reason: outcome.problem }] }
}

function noteOn(what: Interpretation): string | undefined {
  const reason = what.kind === 'data' ? undefined : what.reason
  if (reason === 'raw') return "The proxy passes it on as it is, as it does a file's contents."
  const message = lossIn(what)?.message
  return reason === 'would-lose-words' ? `${message} To convert it all the same, name its format with --from.` : message
}

/** From the start; or, where that is as it was, from the first thing that is not. */
function sampleOf(text: string): string {
  const first = /^~(?:\[|dense$)/m.exec(text)?.index ?? 0
  const isFar = text.slice(0, first).split('\n', SAMPLE_LINES).length > SAMPLE_LINES / 2
  const lines = withoutLastLineEnd(isFar ? `…\n${text.slice(first)}` : text).split(/\r?\n/, SAMPLE_LINES + 1)
  const shown = lines
    .slice(0, SAMPLE_LINES)
    .map((line) => (line.length > SAMPLE_WIDTH ? `${line.slice(0, SAMPLE_WIDTH).toWellFormed()}…` : line))
  return [...shown, ...(lines.length > SAMPLE_LINES ? ['…'] : [])].join('\n')
}
