import type { ToonsmithError } from 'toonsmith'
import { presentRun } from 'toonsmith/adapters'
import type { ReadableFormat } from 'toonsmith/formats'
import { attempt, withCommas } from 'toonsmith/private'
import { countTokens } from 'toonsmith/tokens'
import type { TextConversion } from '../convert/print-stats.js'
import { warn } from '../failure/failures.js'
import { bytesOfText, textOfBytes } from '../io/any-bytes.js'
import { ByteSource } from '../io/byte-source.js'
import { Input } from '../io/input.js'
import { admitSize } from '../io/size-limit.js'
import type { Finished } from '../processes/capture.js'
import { jqFor } from '../processes/jq-flags.js'
import { type PackFlags, packOptions, warnIfNotApplied } from './pack-flags.js'
import { savedOutput } from './saved-output.js'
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

/** Re-encodes structured output where that is cheaper, and keeps anything else byte for byte, within the budget. */
export async function packProgramOutput(
  command: string[],
  finished: Finished,
  flags: RunFlags,
  epilogue: string,
): Promise<Shown> {
  const bytes = { stdout: finished.stdout.bytes(), stderr: finished.stderr.bytes() }
  const decoded = decodeOutput(bytes.stdout)
  const texts = { stdout: decoded ?? textOfBytes(bytes.stdout), stderr: textOfBytes(bytes.stderr) }
  const asBytes = (stream: keyof typeof texts, text: string): Buffer =>
    text === texts[stream] ? bytes[stream] : bytesOfText(text)
  const { wasCapped, total } = finished.stdout
  const cap = `the output had ${withCommas(total)} bytes, of which --max-output kept the start and the end`
  const { maxTokens, maxChars, jq } = flags
  const options = packOptions({ ...flags, note: [...(wasCapped ? [cap] : []), ...(flags.note ?? [])] })
  const budget = {
    maxTokens: maxTokens && Math.max(0, maxTokens - countTokens(epilogue, flags.tokenizer)),
    maxChars: maxChars && maxChars - epilogue.length,
  }
  const run = {
    ...texts,
    command,
    hasSucceeded: finished.status === 0 && !finished.timedOut,
    // What was capped may look like whole data, and is not.
    source: flags.raw || decoded === undefined ? 'raw' : wasCapped ? 'text' : undefined,
    reading: { admit: (format: ReadableFormat) => admitSize(format, bytes.stdout.length) },
  } as const
  const shown = await presentRun(
    run,
    { ...options, ...budget, filter: jq },
    {
      warn,
      showsFile: showsFileIn(flags.cwd),
      runJq: jqFor(flags),
      fileFor(stream) {
        if (flags.save === false) return undefined
        const { save, ...place } = savedOutput(stream)
        return { ...place, isCapped: finished[stream].wasCapped, save: (text) => save(asBytes(stream, text)) }
      },
    },
  )
  const what = shown.main?.what
  if (what) warnIfNotApplied(what, options)
  return {
    stdout: asBytes('stdout', shown.stdout),
    stderr: asBytes('stderr', shown.stderr),
    overrun: shown.overrun,
    stats: { input: texts.stdout + texts.stderr, output: shown.stdout + shown.stderr, label: 'packed', what },
  }
}

/** `undefined` for bytes that are no text. */
function decodeOutput(bytes: Buffer): string | undefined {
  const input = new Input(ByteSource.of('standard output', bytes), {})
  return attempt(() => input.text())
}
