import { filterReading, present, readOutput } from 'toonsmith/present'
import { printTextStats } from '../convert/print-stats.js'
import { inFile, warn } from '../failure/failures.js'
import type { InputFlags } from '../io/input.js'
import { Input } from '../io/input.js'
import type { OutputFlags } from '../io/output.js'
import { checkOutput, writeOutput } from '../io/output.js'
import type { PackFlags } from '../pack/pack-flags.js'
import { packOptions, warnIfNotApplied } from '../pack/pack-flags.js'
import { jqFor } from '../processes/jq-flags.js'

export async function packFile(
  [path]: string[],
  flags: PackFlags & InputFlags & OutputFlags & { json?: boolean },
): Promise<void> {
  checkOutput(flags, path)
  const options = packOptions(flags)
  const { jq } = flags
  const input = await Input.load(path, flags)
  const reading = inFile(input.bytes.name, () =>
    readOutput(input.asOutput(flags.raw ? 'raw' : undefined), { ...options, filter: jq }),
  )
  const { what } = reading
  if (what.kind !== 'data' && what.detail !== undefined && !flags.fold) warn(`Treated as plain text. ${what.detail}`)
  warnIfNotApplied(what, options)
  const asked = jq === undefined ? reading : await filterReading(reading, jq, options, jqFor(flags))
  // Programs give the payload of --json to `unpack`, which reads only our notations and JSON.
  const isValue = flags.json && asked.what.kind === 'data' && !asked.before && !asked.after
  const presented = present(isValue ? { ...asked, text: undefined } : asked, options, { takesOffset: true })
  if (what.kind === 'data' && presented.spelling !== 'input') for (const warning of what.warnings) input.tell(warning)
  const output = presented.printed(what.kind === 'data')
  await writeOutput([flags.json ? `${JSON.stringify(presented.packed())}\n` : output], flags)
  if (flags.stats) printTextStats({ input: input.text(), output, label: 'packed', what }, flags)
}
