import { isUtf8 } from 'node:buffer'
import { ToonsmithError } from 'toonsmith'
import type { Origin, PackedStreams } from 'toonsmith/private'
import {
  attempt,
  counterFor,
  interpret,
  originOfCommand,
  PLAIN_TEXT,
  packStreams,
  reshapes,
  withCommas,
} from 'toonsmith/private'
import type { PackOptions } from 'toonsmith/tools'
import type { TextConversion } from '../convert/print-stats.js'
import { warn } from '../failure/failures.js'
import { bytesOfText, textOfBytes } from '../io/any-bytes.js'
import { ByteSource } from '../io/byte-source.js'
import { Input } from '../io/input.js'
import { admitSize } from '../io/size-limit.js'
import type { Finished } from '../processes/capture.js'
import { keeperOf } from './keepers.js'
import type { PackFlags } from './pack-flags.js'
import { filtered, keysAskedFor, packOptions, warnIfNotApplied } from './pack-flags.js'
import { showsFile } from './shows-file.js'

export interface RunFlags extends PackFlags {
  /** In milliseconds. */
  timeout?: number
  maxOutput?: number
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

/** Re-encodes structured output where that is cheaper, and keeps anything else byte for byte, within the budget. */
export async function packProgramOutput(
  command: string[],
  finished: Finished,
  flags: RunFlags,
  reserved: number,
): Promise<Shown> {
  const [stdout, stderr] = [finished.stdout.bytes(), finished.stderr.bytes()]
  const { wasCapped, total } = finished.stdout
  const cap = wasCapped
    ? [`the output had ${withCommas(total)} bytes, of which --max-output kept the start and the end`]
    : []
  const { maxTokens } = flags
  const budget = maxTokens === undefined ? undefined : Math.max(0, maxTokens - reserved)
  const options = packOptions({ ...flags, maxTokens: budget, note: [...cap, ...(flags.note ?? [])] })
  const decoded = decodeOutput(stdout, options)
  const texts = { stdout: decoded ?? textOfBytes(stdout), stderr: textOfBytes(stderr) }
  const isRaw = flags.raw || decoded === undefined
  const ofCommand = (): Origin | undefined =>
    reshapes(options) || flags.jq !== undefined
      ? undefined
      : originOfCommand(command, showsFile(texts.stdout, flags.cwd))
  const origin = isRaw ? 'raw' : ofCommand()
  // What was capped may look whole, and is not.
  const what =
    wasCapped && origin === undefined
      ? PLAIN_TEXT
      : interpret(texts.stdout, {
          origin,
          fields: keysAskedFor(flags),
          admit: (format) => admitSize(format, stdout.length),
        })
  warnIfNotApplied(what, options)

  const count = counterFor(flags.tokenizer)
  const saysEmpty = what.kind !== 'verbatim' && stderr.length === 0 && finished.status === 0 && !finished.timedOut
  const keepers =
    maxTokens === undefined || flags.save === false
      ? undefined
      : {
          stdout: keeperOf('out', stdout, { maxTokens, isData: what.kind === 'data', wasCapped }),
          stderr: keeperOf('err', stderr, { maxTokens, isData: false, wasCapped: finished.stderr.wasCapped }),
        }
  let packed: PackedStreams
  try {
    const [asked, rest] = flags.jq === undefined ? [what, options] : await filtered(what, flags.jq, options)
    packed = packStreams(
      texts,
      asked,
      { ...rest, saysEmpty, keepers, mayKeep: asked === what ? undefined : false },
      count,
    )
  } catch (error) {
    if (!(error instanceof ToonsmithError)) throw error
    // The program has run, and its output may be an error that has none of the fields asked for. It must not be lost.
    warn(`The output is shown as it came. ${error.message}`)
    packed = packStreams(texts, PLAIN_TEXT, { maxTokens: budget, fold: options.fold, keepers }, count)
  }
  return {
    stdout: packed.stdout === texts.stdout ? stdout : bytesOfText(packed.stdout),
    stderr: packed.stderr === texts.stderr ? stderr : bytesOfText(packed.stderr),
    overrun: packed.overrun,
    stats: { input: texts.stdout + texts.stderr, output: packed.stdout + packed.stderr, label: 'packed', what },
  }
}

/** The output's text, unless its encoding would be a guess that nobody asked for. */
function decodeOutput(bytes: Buffer, options: PackOptions): string | undefined {
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString()
  const input = new Input(ByteSource.of('standard output', bytes), {})
  return attempt(() => (input.isGuessed && !reshapes(options) ? undefined : input.text()))
}
