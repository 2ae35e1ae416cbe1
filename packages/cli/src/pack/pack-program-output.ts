import { ToonsmithError } from 'toonsmith'
import type { PresentedStreams, StreamOptions } from 'toonsmith/adapters'
import { presentStreams } from 'toonsmith/adapters'
import type { ReadableFormat } from 'toonsmith/formats'
import type { PresentOptions, Reading, Source } from 'toonsmith/present'
import { asksForData, fromCommand, POLICIES, Presenter } from 'toonsmith/present'
import { attempt, type Counter, counterFor, withCommas } from 'toonsmith/private'
import type { TextConversion } from '../convert/print-stats.js'
import { warn } from '../failure/failures.js'
import { bytesOfText, textOfBytes } from '../io/any-bytes.js'
import { ByteSource } from '../io/byte-source.js'
import { Input } from '../io/input.js'
import { admitSize } from '../io/size-limit.js'
import type { Finished } from '../processes/capture.js'
import { jqFor } from '../processes/jq-flags.js'
import { savingStreams } from './keepers.js'
import type { PackFlags } from './pack-flags.js'
import { packOptions, warnIfNotApplied } from './pack-flags.js'
import { showsFileIn } from './shows-file.js'

export interface RunFlags extends PackFlags {
  /** In milliseconds. */
  timeout?: number
  maxOutput?: number
  maxChars?: number
  cwd?: string
  save?: boolean
  errorFormat?: string
}

export interface Shown {
  stdout: Buffer
  stderr: Buffer
  overrun?: ToonsmithError
  /** Of both streams together. */
  stats: TextConversion
}

const CHARACTERS_PER_TOKEN = 4
/** Each attempt has at most this share of the tokens of the one before. */
const SHRINK = 0.95

/** Re-encodes structured output where that is cheaper, and keeps anything else byte for byte, within the budget. */
export async function packProgramOutput(
  command: string[],
  finished: Finished,
  flags: RunFlags,
  epilogue: string,
): Promise<Shown> {
  const [stdout, stderr] = [finished.stdout.bytes(), finished.stderr.bytes()]
  const { wasCapped, total } = finished.stdout
  const cap = wasCapped
    ? [`the output had ${withCommas(total)} bytes, of which --max-output kept the start and the end`]
    : []
  const { maxTokens, maxChars } = flags
  const count = counterFor(flags.tokenizer)
  const budget = maxTokens === undefined ? undefined : Math.max(0, maxTokens - count(epilogue))
  const options = packOptions({ ...flags, maxTokens: budget, note: [...cap, ...(flags.note ?? [])] })
  const decoded = decodeOutput(stdout)
  const texts = { stdout: decoded ?? textOfBytes(stdout), stderr: textOfBytes(stderr) }
  const presenter = new Presenter(POLICIES.run, {
    count,
    showsFile: showsFileIn(flags.cwd),
    runJq: jqFor(flags),
  })
  const source = flags.raw || decoded === undefined ? 'raw' : sourceOf(command, wasCapped, options)
  const settings = { admit: (format: ReadableFormat) => admitSize(format, stdout.length) }
  const reading = presenter.read({ text: texts.stdout, source, settings }, options)
  const { what } = reading
  warnIfNotApplied(what, options)

  const ofAnswers = maxTokens ?? (maxChars && Math.round(maxChars / CHARACTERS_PER_TOKEN))
  const keeperOf = ofAnswers === undefined || flags.save === false ? undefined : savingStreams(ofAnswers, finished)
  const room = maxChars === undefined ? Number.POSITIVE_INFINITY : maxChars - epilogue.length - 1
  const fit = (shown: Reading, settings: StreamOptions): PresentedStreams =>
    withinCharacters(room, count, budget, (tokens) =>
      presentStreams(presenter, texts, shown, { ...settings, maxTokens: tokens, keeperOf }),
    )
  const hasSucceeded = finished.status === 0 && !finished.timedOut
  let packed: PresentedStreams
  try {
    const [asked, rest] =
      flags.jq === undefined ? [reading, options] : await presenter.filter(reading, flags.jq, options)
    packed = fit(asked, { ...rest, hasSucceeded })
  } catch (error) {
    if (!(error instanceof ToonsmithError)) throw error
    // The program has run, and its output may be an error that has none of the fields asked for. It must not be lost.
    warn(`The output is shown as it came. ${error.message}`)
    const { fold, names, reader } = options
    const asText = presenter.read({ text: texts.stdout, source: 'text' })
    packed = fit(asText, { fold, names, reader })
  }
  return {
    stdout: packed.stdout === texts.stdout ? stdout : bytesOfText(packed.stdout),
    stderr: packed.stderr === texts.stderr ? stderr : bytesOfText(packed.stderr),
    overrun: packed.overrun,
    stats: { input: texts.stdout + texts.stderr, output: packed.stdout + packed.stderr, label: 'packed', what },
  }
}

/** Lowers the budget of tokens until both streams together have no more than so many characters. */
function withinCharacters(
  room: number,
  count: Counter,
  budget: number | undefined,
  present: (maxTokens: number | undefined) => PresentedStreams,
): PresentedStreams {
  for (let tokens = budget; ; ) {
    const shown = present(tokens)
    const text = shown.stdout + shown.stderr
    if (text.length <= room || tokens === 0) return shown
    const fitting = Math.min(count(text.slice(0, room)), tokens ?? Number.POSITIVE_INFINITY)
    tokens = Math.floor(fitting * SHRINK)
  }
}

/** Flags that ask for data overrule what the command says. What was capped may look like whole data, and is not. */
function sourceOf(command: string[], wasCapped: boolean, options: PresentOptions): Source {
  const otherwise = wasCapped ? 'text' : 'pipe'
  if (asksForData(options) || options.jq !== undefined) return otherwise
  return (output, showsFile) => fromCommand(command)(output, showsFile) ?? otherwise
}

/** `undefined` for bytes that are no text. */
function decodeOutput(bytes: Buffer): string | undefined {
  const input = new Input(ByteSource.of('standard output', bytes), {})
  return attempt(() => input.text())
}
