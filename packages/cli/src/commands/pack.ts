import { IN_THE_INPUT, POLICIES, Presenter } from 'toonsmith/present'
import { counterFor } from 'toonsmith/private'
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
  const presenter = new Presenter(flags.json ? POLICIES.packAsJson : POLICIES.packCommand, {
    count: counterFor(flags.tokenizer),
    keeper: IN_THE_INPUT,
    runJq: jqFor(flags),
  })
  const input = await Input.load(path, flags)
  const reading = inFile(input.bytes.name, () => presenter.read(input.asOutput(flags.raw ? 'raw' : undefined), options))
  const { what } = reading
  if (what.kind !== 'data' && what.detail !== undefined && !flags.fold) warn(`Treated as plain text. ${what.detail}`)
  warnIfNotApplied(what, options)
  const [asked, rest] = flags.jq === undefined ? [reading, options] : await presenter.filter(reading, flags.jq, options)
  const presented = presenter.present(asked, rest)
  if (what.kind === 'data' && presented.spelling !== 'input') for (const warning of what.warnings) input.tell(warning)
  const output = presented.printed(what.kind === 'data')
  await writeOutput([flags.json ? `${JSON.stringify(presented.packed())}\n` : output], flags)
  if (flags.stats) printTextStats({ input: input.text(), output, label: 'packed', what }, flags)
}
