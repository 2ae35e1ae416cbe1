import { encodeFolded, ToonsmithError } from 'toonsmith'
import type { NotData } from 'toonsmith/private'
import { attempt, cheapest, counterFor, foldText, prepareToFold } from 'toonsmith/private'
import { failure, warn } from '../failure/failures.js'
import { bytesOfText, textOfBytes } from '../io/any-bytes.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import type { ConvertFlags } from './convert-flags.js'
import { legendLines, writeOptions } from './convert-flags.js'
import { printTextStats } from './print-stats.js'

/** The whole input as text, with every byte of it unless it is in another encoding that is known. */
async function wholeText(input: Input): Promise<string> {
  await input.fillWhole(undefined)
  const isOtherEncoding = attempt(() => !input.isUtf8 && !input.isGuessed)
  return isOtherEncoding ? input.text() : textOfBytes(Buffer.concat([...input.bytes.chunks()]))
}

/** `--to folded`: any input, taken as text. */
export async function convertToFolded(input: Input, flags: ConvertFlags): Promise<void> {
  const given = await wholeText(input)
  const text = input.statedFormat === 'folded' ? (input.read('folded') as string) : given
  const output = `${legendLines(['folded'], flags)}${encodeFolded(text)}\n`
  await writeOutput([output], flags)
  if (flags.stats) printTextStats({ input: text, output, label: 'folded' }, { ...flags, fold: true })
}

/** The text that a folded document stands for, as bytes. */
export function unfoldedBytes(text: string): Buffer {
  const bytes = bytesOfText(text)
  if (/[\ud800-\udc7f\udd00-\udfff]/u.test(text)) {
    const hint = 'Use --to json, which escapes it.'
    throw failure(
      'LONE_SURROGATE',
      'The text holds half of a surrogate pair, which UTF-8 cannot',
      'whole characters',
      hint,
    )
  }
  return bytes
}

/** The end of `--to auto` for input that is not data: folded if that was asked for and pays, and otherwise unchanged. */
export async function passText(input: Input, what: NotData, flags: ConvertFlags): Promise<void> {
  const needsText = (flags.fold || flags.stats) && !input.bytes.cannotSpool
  const text = needsText ? await wholeText(input).catch(tooLargeToRead) : undefined
  const output = text !== undefined && flags.fold && what.kind === 'text' ? foldIfCheaper(text, flags) : undefined
  if (output === undefined && what.detail !== undefined) warn(`Passed through unchanged. ${what.detail}`)
  await writeOutput(output === undefined ? input.bytes.drain() : [bytesOfText(output)], flags)
  if (!flags.stats || text === undefined) return
  printTextStats(
    { input: text, output: output ?? text, label: output === undefined ? 'unchanged' : 'folded', what },
    flags,
  )
}

function tooLargeToRead(error: unknown): undefined {
  if (!(error instanceof ToonsmithError)) throw error
  warn(`Neither folded nor counted. ${error.message}`)
  return undefined
}

/** What `--fold` writes for a text; `undefined` if that is the text itself. */
export function foldIfCheaper(text: string, flags: ConvertFlags): string | undefined {
  const prepared = prepareToFold(text)
  if (prepared === undefined) return undefined
  const count = counterFor(flags.tokenizer)
  const folded = foldText(prepared, writeOptions(flags), count)
  const legend = legendLines(folded.parts, flags)
  const spellings = [
    { notation: 'folded', text: legend + folded.text },
    { notation: 'text', text: prepared },
  ]
  const best = legend === '' ? folded.text : cheapest(spellings, count).text
  return best === text ? undefined : best
}
