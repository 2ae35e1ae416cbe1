import { ToonsmithError } from 'toonsmith'
import type { InputFormat } from 'toonsmith/formats'
import { type ConvertFlags, settleFlags, targetFor } from '../convert/convert-flags.js'
import { convertStream, openList, streams } from '../convert/convert-stream.js'
import { convertWhole } from '../convert/convert-whole.js'
import { follow } from '../convert/follow.js'
import { extrasOf, usageError, warn } from '../failure/failures.js'
import { ByteSource } from '../io/byte-source.js'
import { Input, LARGEST_UNSTREAMED } from '../io/input.js'
import { checkOutput, writeOutput } from '../io/output.js'

export async function convert([path]: string[], given: ConvertFlags): Promise<void> {
  const flags = settleFlags(path, given)
  checkOutput(flags)
  const source = ByteSource.open(path)
  const input = new Input(source, flags)
  try {
    await (flags.follow ? follow(source, flags) : convertInput(input, flags))
  } catch (error) {
    // At the end of a pipe, auto must never be the reason that output is lost.
    const isAboutInput = error instanceof ToonsmithError && extrasOf(error).file !== undefined
    if (flags.to !== 'auto' || input.statedFormat !== undefined || !isAboutInput) throw error
    if (error.code !== 'UNKNOWN_FORMAT') warn(`Passed through unchanged. ${error.message}`)
    await writeOutput(source.drain(), flags)
  } finally {
    source.close()
  }
}

async function convertInput(input: Input, flags: ConvertFlags): Promise<void> {
  if (flags.to === 'auto') input.refuseDoubts()
  const isSmall = await input.bytes.fill(LARGEST_UNSTREAMED)
  const formatOf = (partial: boolean): InputFormat =>
    flags.encode && input.detect(partial) === undefined ? 'json' : input.requireFormat(partial)
  const likely = formatOf(!isSmall)
  const to = targetFor(likely, flags)
  if (flags.decode && /^\s*\[?\s*\{/.test(input.head())) {
    throw usageError(
      'The input is JSON, but --decode reads TOON',
      'TOON, dense or lines',
      'Leave out -d or "decode" to turn JSON into TOON.',
    )
  }
  if (!isSmall && streams(to)) {
    const items = await openList(input, likely)
    if (items) return convertStream(input, likely, items, to, flags)
  }
  await input.fillWhole(likely)
  // The start of a long text may be both TOON and YAML where the whole is not.
  const format = isSmall ? likely : formatOf(false)
  return convertWhole(input, format, input.read(format), flags)
}
