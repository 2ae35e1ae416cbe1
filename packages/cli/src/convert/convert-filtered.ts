import { applyFilter, cheapest, counterFor, spellingsOf, withNewline } from 'toonsmith/private'
import { warn } from '../failure/failures.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import { runJq } from '../jq/run-jq.js'
import type { ConvertFlags } from './convert-flags.js'
import { legendLines, targetFor, writeOptions } from './convert-flags.js'
import { writeValue } from './convert-to.js'
import { printStats } from './print-stats.js'
import { warnOfUnknownLiterals } from './unknown-literals.js'

/** `--jq`: any format, through a filter, into any other. The input is held whole. */
export async function convertFiltered(input: Input, filter: string, flags: ConvertFlags): Promise<void> {
  await input.fillWhole(input.statedFormat)
  const from = input.requireFormat()
  const { value, notes } = await applyFilter(input.read(from), filter, runJq)
  for (const note of notes) warn(note)
  const named = flags.to === 'auto' ? undefined : targetFor(from, flags)
  const { notation, text } = named
    ? { notation: named, text: writeValue(value, named, flags) }
    : cheapest(spellingsOf(value, writeOptions(flags)), counterFor(flags.tokenizer))
  const output = withNewline(text)
  await writeOutput([legendLines([notation], flags) + output], flags)
  warnOfUnknownLiterals([value], flags.literal)
  if (flags.stats) printStats({ value, input: input.text(), format: notation, output }, flags)
}
