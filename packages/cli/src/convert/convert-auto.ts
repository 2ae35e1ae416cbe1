import { ToonsmithError } from 'toonsmith'
import type { ReadableFormat } from 'toonsmith/formats'
import {
  type NotData,
  type Presented,
  presentLongList,
  type Reading,
  type RespelledList,
  readOutput,
} from 'toonsmith/present'
import { extrasOf, inFile, warn } from '../failure/failures.js'
import { bytesOfText } from '../io/any-bytes.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import type { ConvertFlags } from './convert-flags.js'
import { presentAsDocument, presentOptions } from './convert-flags.js'
import { openList, writeStream } from './convert-stream.js'
import { wholeText } from './convert-text.js'
import { refuseJsonToDecode } from './convert-to.js'
import { printStats, printTextStats } from './print-stats.js'
import { warnOfUnknownLiterals } from './unknown-literals.js'

/** `--to auto`. At the end of a pipe, it must never be the reason that output is lost. */
export async function convertAuto(input: Input, flags: ConvertFlags): Promise<void> {
  const read = await readForAuto(input, flags).catch((error) => reasonToKeep(error, input))
  if ('items' in read) return writeList(input, read, flags)
  if (read.what.kind !== 'data') return writeText(input, read.what, flags)
  const presented = presentAsDocument(read, flags)
  await writeData(input, presented, flags)
  warnOfUnknownLiterals([read.what.value], flags.literal)
}

/** A long list is presented as it is read, and anything else is held whole. `compare` reads its files the same way. */
export async function readForAuto(input: Input, flags: ConvertFlags): Promise<Reading | RespelledList> {
  const isLong = await input.mayStream()
  refuseJsonToDecode(input, flags)
  const format = isLong ? input.detect(true, () => {}) : input.statedFormat
  if (isLong && format === undefined) return { what: { kind: 'text', reason: 'plain-text' } }
  const list = isLong && format ? await presentLongList(asLongList(input, format), presentOptions(flags)) : undefined
  if (list) return list.kind === 'data' ? list : { what: list }
  await input.fillWhole(format)
  return inFile(input.bytes.name, () => readOutput(input.asOutput(), presentOptions(flags)))
}

function asLongList(input: Input, format: ReadableFormat): Parameters<typeof presentLongList>[0] {
  return {
    format,
    isNamed: input.statedFormat !== undefined,
    settings: input.options,
    head: input.head(),
    text: () => input.pieces(),
    async open(options) {
      const items = await openList(input, format, options)
      return items && { items, size: input.bytes.size }
    },
  }
}

function reasonToKeep(error: unknown, input: Input): Reading {
  if (!(error instanceof ToonsmithError)) throw error
  const isUnnamedFault = extrasOf(error).file !== undefined && input.statedFormat === undefined
  if (!isUnnamedFault && !input.bytes.cannotSpool) throw error
  return { what: { kind: 'text', reason: 'unreadable', detail: error.message } }
}

/** The very bytes that came, unless they are in another encoding. */
const writeUnchanged = (input: Input, flags: ConvertFlags): Promise<void> =>
  writeOutput(input.isUtf8 ? input.bytes.chunks() : input.pieces(), flags)

async function writeData(input: Input, presented: Presented, flags: ConvertFlags): Promise<void> {
  const { what, spelling } = presented
  if (spelling === 'input') await writeUnchanged(input, flags)
  else {
    if (what.kind === 'data') for (const warning of what.warnings) input.tell(warning)
    await writeOutput([presented.printed()], flags)
  }
  if (flags.stats) printStats({ candidates: presented.candidates(), format: spelling }, flags)
}

async function writeList(input: Input, list: RespelledList, flags: ConvertFlags): Promise<void> {
  const { spelling, warnings, items } = list
  if (spelling === 'input') await writeUnchanged(input, flags)
  else {
    for (const warning of warnings) input.tell(warning)
    await writeStream(spelling, list.pieces(), items, { ...flags, stats: false })
  }
  if (flags.stats) printStats({ candidates: list.candidates(), format: spelling }, flags)
}

/** Folded if that was asked for and pays, and otherwise unchanged. */
async function writeText(input: Input, what: NotData, flags: ConvertFlags): Promise<void> {
  const needsText = (flags.fold || flags.stats) && !input.bytes.cannotSpool
  const text = needsText ? await wholeText(input).catch(tooLargeToRead) : undefined
  const presented = text === undefined ? undefined : presentAsDocument({ what, text }, flags)
  const folded = presented?.spelling === 'folded' ? presented.printed() : undefined
  if (folded === undefined && what.detail !== undefined) warn(`Passed through unchanged. ${what.detail}`)
  await writeOutput(folded === undefined ? input.bytes.drain() : [bytesOfText(folded)], flags)
  if (!flags.stats || text === undefined) return
  printTextStats(
    { input: text, output: folded ?? text, label: folded === undefined ? 'unchanged' : 'folded', what },
    flags,
  )
}

function tooLargeToRead(error: unknown): undefined {
  if (!(error instanceof ToonsmithError)) throw error
  warn(`Neither folded nor counted. ${error.message}`)
  return undefined
}
