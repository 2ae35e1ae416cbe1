import { ToonsmithError } from 'toonsmith'
import { legendsOf, present, type Reading, readOutput } from 'toonsmith/present'
import { attempt, priceIn } from 'toonsmith/private'
import { compareFormats, noteOn } from 'toonsmith/reports'
import { settingsAmong, settingsFor } from 'toonsmith/settings'
import type { Comparison, Tokenizer } from 'toonsmith/tokens'
import type { PackOptions } from 'toonsmith/tools'
import { readForAuto } from '../convert/convert-auto.js'
import { presentAsDocument } from '../convert/convert-flags.js'
import { failure, inFile, withExtras } from '../failure/failures.js'
import { Input, type InputFlags } from '../io/input.js'
import { isKeptCapture, toolOfCapture } from '../proxy/capture-name.js'

/** The settings of the way in. The config has the flags among its defaults. */
export interface Deployment {
  config: Parameters<typeof settingsFor>[0]
  flags: Pick<PackOptions, 'reader' | 'names' | 'fold' | 'omit'> & { config?: string }
}

/** `--to auto` leaves nothing out and has no config, so with those the way in is `pack` or the proxy. */
export const isForModel = ({ flags }: Deployment): boolean => flags.omit !== undefined || flags.config !== undefined

export interface SurveyFlags extends InputFlags {
  deployment: Deployment
  tokenizer?: Tokenizer
  price?: number
  template?: string
  /** Among several files, a template need not suit them all. */
  isOneOfMany?: boolean
}

/** A file as it is today, and as the way in writes it. It has a comparison too, if it can be read as data. */
export interface CountedFile extends Partial<Comparison> {
  name: string
  kind: Reading['what']['kind']
  today: number
  after: number
  notation: 'dense' | 'toon' | 'json' | 'folded' | 'unchanged'
  /** What converting leaves out, or why it is not converted. */
  note?: string
  /** A few lines of what is written. */
  sample: string
  /** What `--fold` would save beyond that. */
  savedByFolding: number
  /** Those that a model needs to read it. */
  legends: string[]
}

export interface UnreadableFile {
  name: string
  kind: 'unreadable'
  error: ToonsmithError
}

export type SurveyedFile = CountedFile | UnreadableFile

type Verdict = Parameters<typeof compareFormats>[0]

const SAMPLE_LINES = 8
const SAMPLE_WIDTH = 100
/** Text has next to none of these, and other files have them in their first bytes. */
const BINARY = /[\0-\x06\x10-\x19]/g

export async function surveyFile(path: string, flags: SurveyFlags): Promise<SurveyedFile> {
  try {
    return await count(
      await Input.load(path, { ...flags, numbers: isForModel(flags.deployment) ? undefined : 'spelled' }),
      flags,
    )
  } catch (error) {
    // A fault in our flags is not the file's, and would be the same in every row.
    if (!(error instanceof ToonsmithError) || /^BAD_(?:OPTION|USAGE|TEMPLATE)$/.test(error.code)) throw error
    return { name: path === '-' ? 'standard input' : path, kind: 'unreadable', error }
  }
}

async function count(input: Input, flags: SurveyFlags): Promise<CountedFile> {
  const { name } = input.bytes
  refuseBinary(input)
  const { text, ...verdict } = await write(input, flags)
  const { what, spelling, candidates } = verdict
  const notation = (spelling === 'input' ? 'unchanged' : spelling) as CountedFile['notation']
  const today = candidates.find((each) => each.notation === 'input')?.tokens ?? priceIn(flags.tokenizer, input.text())
  const after = spelling === 'input' && !isForModel(flags.deployment) ? today : priceIn(flags.tokenizer, text)
  const note = noteOn(verdict)
  if (what.kind === 'data') for (const each of what.warnings) if (each.message !== note) input.tell(each)
  return {
    name,
    kind: what.kind,
    today,
    after,
    notation,
    note,
    sample: sampleOf(text),
    savedByFolding:
      what.kind === 'text' && !flags.deployment.flags.fold && !isForModel(flags.deployment)
        ? after -
          priceIn(
            flags.tokenizer,
            presentAsDocument({ what, text }, { ...flags.deployment.flags, fold: true, tokenizer: flags.tokenizer })
              .text,
          )
        : 0,
    legends:
      spelling === 'input' || isForModel(flags.deployment)
        ? []
        : legendsOf(text.match(/(?<=^~)(?:dense|folded)$/gm) ?? [], text),
    ...inEveryFormat(input, verdict, flags),
  }
}

async function write(input: Input, { tokenizer, deployment }: SurveyFlags): Promise<Verdict & { text: string }> {
  const { reader, names, fold } = deployment.flags
  const isLeftAlone = input.text() === '' || isKeptCapture(input.bytes.name)
  const source = input.text() === '' ? 'text' : isLeftAlone ? 'raw' : undefined
  if (isForModel(deployment)) {
    const settings = settingsFor(deployment.config, toolOfCapture(input.bytes.name))
    const options = {
      ...settingsAmong<PackOptions>(settings, ['writing']),
      sharedPaths: settings.sharedPaths,
      tokenizer,
    }
    const presented = inFile(input.bytes.name, () => present(input.asOutput(source), options))
    return {
      what: presented.what,
      spelling: presented.spelling,
      candidates: presented.candidates(),
      text: presented.text,
    }
  }
  const read = isLeftAlone ? readOutput(input.asOutput(source)) : await readForAuto(input, { tokenizer, reader, names })
  if ('items' in read) {
    const { kind, warnings, items, spelling } = read
    const what = { kind, warnings, value: [...items()] }
    return { what, spelling, candidates: read.candidates(), text: [...read.pieces()].join('') }
  }
  const presented = presentAsDocument({ ...read, text: input.text() }, { fold, reader, names, tokenizer })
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
  const { tokenizer, price, template, isOneOfMany } = flags
  return inFile(input.bytes.name, () =>
    compareFormats(verdict, { tokenizer, price, template, input: input.text() }, isOneOfMany),
  )
}

/** From the start; or, where that is as it was, from the first thing that is not. */
function sampleOf(text: string): string {
  const first = /^~(?:\[|dense$)/m.exec(text)?.index ?? 0
  const isFar = text.slice(0, first).split('\n', SAMPLE_LINES).length > SAMPLE_LINES / 2
  const lines = (isFar ? `…\n${text.slice(first)}` : text).trimEnd().split(/\r?\n/, SAMPLE_LINES + 1)
  const shown = lines
    .slice(0, SAMPLE_LINES)
    .map((line) => (line.length > SAMPLE_WIDTH ? `${line.slice(0, SAMPLE_WIDTH).toWellFormed()}…` : line))
  return [...shown, ...(lines.length > SAMPLE_LINES ? ['…'] : [])].join('\n')
}
