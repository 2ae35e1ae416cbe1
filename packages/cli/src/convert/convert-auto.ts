import { ToonsmithError } from 'toonsmith'
import type { InputFormat, Warning } from 'toonsmith/formats'
import type { NotData } from 'toonsmith/private'
import {
  counterFor,
  doubtHeader,
  doubtOf,
  PLAIN_TEXT,
  respell,
  respellList,
  startReadsBack,
  unreadable,
} from 'toonsmith/private'
import { extrasOf } from '../failure/failures.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import type { ConvertFlags } from './convert-flags.js'
import { legendLines, writeOptions } from './convert-flags.js'
import { openList, writeStream } from './convert-stream.js'
import { passText } from './convert-text.js'
import { refuseJsonToDecode } from './convert-to.js'
import { printStats } from './print-stats.js'
import { warnOfUnknownLiterals } from './unknown-literals.js'

/** Thrown by a warning that shows, in mid-stream, that unnamed input must stay text. */
class Doubt extends Error {
  constructor(readonly what: NotData) {
    super()
  }
}

/** `--to auto`. At the end of a pipe, it must never be the reason that output is lost. */
export async function convertAuto(input: Input, flags: ConvertFlags): Promise<void> {
  const kept = await convertIfData(input, flags).catch((error) => reasonToKeep(error, input))
  if (kept !== undefined) await passText(input, kept, flags)
}

function reasonToKeep(error: unknown, input: Input): NotData {
  if (error instanceof Doubt) return error.what
  if (!(error instanceof ToonsmithError)) throw error
  const isUnnamedFault = extrasOf(error).file !== undefined && input.statedFormat === undefined
  if (isUnnamedFault || input.bytes.cannotSpool) return unreadable(error)
  throw error
}

/** Returns what the input is if it is not data, and has then written nothing. */
async function convertIfData(input: Input, flags: ConvertFlags): Promise<NotData | undefined> {
  const isLong = await input.mayStream()
  refuseJsonToDecode(input, flags)
  const likely = isLong ? input.detect(true, () => {}) : input.statedFormat
  if (isLong && likely === undefined) return PLAIN_TEXT
  if (isLong && likely && (await convertIfList(input, likely, flags))) return undefined
  await input.fillWhole(likely)
  const what = input.interpret()
  if (what.kind !== 'data') return what
  const isNamed = input.statedFormat !== undefined
  const { notation, text } = respell(
    input.text(),
    what,
    isNamed,
    { ...writeOptions(flags), preface: (name) => legendLines([name], flags) },
    counterFor(flags.tokenizer),
  )
  if (notation !== 'input') for (const warning of what.warnings) input.tell(warning)
  await writeOutput(notation === 'input' && input.isUtf8 ? input.bytes.chunks() : [text], flags)
  warnOfUnknownLiterals([what.value], flags.literal)
  const format = notation === 'input' ? 'unchanged' : notation
  if (flags.stats) printStats({ value: what.value, input: input.text(), format, output: text }, flags)
  return undefined
}

async function convertIfList(input: Input, format: InputFormat, flags: ConvertFlags): Promise<boolean> {
  const isNamed = input.statedFormat !== undefined
  const warnings: Warning[] = []
  const refuse = (doubt: NotData | undefined): void => {
    if (doubt && !isNamed) throw new Doubt(doubt)
  }
  const onWarning = (warning: Warning): void => {
    refuse(doubtOf(warning))
    warnings.push(warning)
  }
  refuse(doubtHeader(input.head(), format))
  const items = await openList(input, format, { ...input.options, onWarning })
  if (items === undefined) return false
  const text = !isNamed || startReadsBack(input.head(), format, flags) ? () => input.pieces() : undefined
  const best = respellList({ items, text, size: input.bytes.size }, writeOptions(flags), counterFor(flags.tokenizer))
  if (best.notation === 'input') await writeOutput(input.isUtf8 ? input.bytes.chunks() : input.pieces(), flags)
  else {
    for (const warning of warnings) input.tell(warning)
    await writeStream(best.notation, best.pieces(), items, { ...flags, indent: 0 })
  }
  return true
}
