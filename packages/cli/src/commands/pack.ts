import { counterFor, finalText, packOutput } from 'toonsmith/private'
import { printTextStats } from '../convert/print-stats.js'
import { warn } from '../failure/failures.js'
import type { InputFlags } from '../io/input.js'
import { Input } from '../io/input.js'
import type { OutputFlags } from '../io/output.js'
import { checkOutput, writeOutput } from '../io/output.js'
import type { PackFlags } from '../pack/pack-flags.js'
import { filtered, keysAskedFor, packOptions, warnIfNotApplied } from '../pack/pack-flags.js'

export async function packFile(
  [path]: string[],
  flags: PackFlags & InputFlags & OutputFlags & { json?: boolean },
): Promise<void> {
  checkOutput(flags, path)
  const options = packOptions(flags)
  const count = counterFor(flags.tokenizer)
  const input = await Input.load(path, flags)
  const what = input.interpret({ origin: flags.raw ? 'raw' : undefined, fields: keysAskedFor(flags) })
  if (what.kind === 'data') for (const warning of what.warnings) input.tell(warning)
  else if (what.detail !== undefined && !flags.fold) warn(`Treated as plain text. ${what.detail}`)
  warnIfNotApplied(what, options)
  const [asked, rest] = flags.jq === undefined ? [what, options] : await filtered(what, flags.jq, options)
  const packed = packOutput(input.text(), asked, rest, count, false)
  const output = finalText(packed, flags.maxTokens, count)
  await writeOutput([flags.json ? `${JSON.stringify(packed)}\n` : output], flags)
  if (flags.stats) printTextStats({ input: input.text(), output, label: 'packed', what }, flags)
}
