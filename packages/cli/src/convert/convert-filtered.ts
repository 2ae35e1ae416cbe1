import { POLICIES, Presenter } from 'toonsmith/present'
import { counterFor, withNewline } from 'toonsmith/private'
import { warn } from '../failure/failures.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import { jqFor } from '../usage/jq-flags.js'
import type { ConvertFlags } from './convert-flags.js'
import { legendLines, presentOptions, targetFor } from './convert-flags.js'
import { writeValue } from './convert-to.js'
import { printConversionStats } from './print-stats.js'
import { warnOfUnknownLiterals } from './unknown-literals.js'

/** `--jq`: any format, through a filter, into any other. The input is held whole. */
export async function convertFiltered(input: Input, filter: string, flags: ConvertFlags): Promise<void> {
  await input.fillWhole(input.statedFormat)
  const from = input.requireFormat()
  const presenter = new Presenter(POLICIES.auto, {
    count: counterFor(flags.tokenizer),
    runJq: jqFor(flags),
  })
  const [{ what, notes = [] }] = await presenter.filter({ value: input.read(from) }, filter, {})
  const { value } = what
  for (const note of notes) warn(note)
  if (flags.to === 'auto') {
    const presented = presenter.present({ what }, presentOptions(flags))
    await writeOutput([presented.printed()], flags)
    if (flags.stats)
      printConversionStats(
        { value, input: input.text(), format: presented.spelling, output: presented.packed().payload },
        flags,
      )
  } else {
    const format = targetFor(from, flags)
    const output = withNewline(writeValue(value, format, flags))
    await writeOutput([legendLines([format], flags, output) + output], flags)
    if (flags.stats) printConversionStats({ value, input: input.text(), format, output }, flags)
  }
  warnOfUnknownLiterals([value], flags.literal)
}
