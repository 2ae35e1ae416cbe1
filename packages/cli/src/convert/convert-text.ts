import { encodeFolded } from 'toonsmith'
import { attempt } from 'toonsmith/private'
import { failure } from '../failure/failures.js'
import { bytesOfText, textOfBytes } from '../io/any-bytes.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import type { ConvertFlags } from './convert-flags.js'
import { legendLines } from './convert-flags.js'
import { printTextStats } from './print-stats.js'

/** The whole input as text, with every byte of it unless it is in another encoding that is known. */
export async function wholeText(input: Input): Promise<string> {
  await input.fillWhole(undefined)
  const decoded = attempt(() => (input.isUtf8 ? undefined : input.text()))
  return decoded ?? textOfBytes(Buffer.concat([...input.bytes.chunks()]))
}

/** `--to folded`: any input, taken as text. */
export async function convertToFolded(input: Input, flags: ConvertFlags): Promise<void> {
  const given = await wholeText(input)
  const text = input.statedFormat === 'folded' ? (input.read('folded') as string) : given
  const folded = encodeFolded(text, flags)
  const output = `${legendLines(['folded'], flags, folded)}${folded}\n`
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
