import type { Value } from 'toonsmith'
import { JqProcess } from 'toonsmith/adapters'
import type { ReadableFormat } from 'toonsmith/formats'
import type { JqRunner } from 'toonsmith/jq'
import { filterReading, readOutput } from 'toonsmith/present'
import { FORMATS, withNewline } from 'toonsmith/private'
import { type ConvertFlags, legendLines, presentAsDocument, targetFor, writeOptions } from '../convert/convert-flags.js'
import { writeValue } from '../convert/convert-to.js'
import { optionsForJq } from '../convert/filter-flags.js'
import { printConversionStats } from '../convert/print-stats.js'
import { warnOfUnknownLiterals } from '../convert/unknown-literals.js'
import { warn } from '../failure/failures.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import { asJsonLines, LastOutput, printOneByOne, printsOneByOne } from './outputs.js'
import { passOnDebugging } from './record-filter.js'

/** `--jq`: any format, through a filter, into any other. The input is held whole. */
export async function filterWhole(input: Input, filter: string, flags: ConvertFlags): Promise<void> {
  await input.fillWhole(input.statedFormat)
  const from = input.requireFormat()
  const reading = readOutput({ value: input.read(from) })
  const { what, outputs, notes = [] } = await filterReading(reading, filter, {}, jqWithArguments(flags))
  // Whoever asks for the status expects that nothing may be found.
  if (!flags.exitStatus) for (const note of notes) warn(note)
  if (printsOneByOne(flags)) {
    if (!flags.rawOutput && outputs.length === 1 && Array.isArray(outputs[0]))
      warn('The filter gave one list, which is one line. For a line for each item, end the filter with "| .[]".')
    const output = printOneByOne(asJsonLines(outputs), flags)
    await writeOutput([output], flags)
    if (flags.stats)
      printConversionStats({ value: what.value, input: input.text(), format: 'jsonl', output: `${output}` }, flags)
  } else if (flags.to === 'auto') {
    const presented = presentAsDocument({ what }, flags)
    await writeOutput([presented.printed()], flags)
    if (flags.stats) {
      const output = presented.packed().payload
      printConversionStats({ value: what.value, input: input.text(), format: presented.spelling, output }, flags)
    }
  } else await writeFiltered(input, from, what.value, flags)
  warnOfUnknownLiterals([what.value], flags.literal)
  if (!flags.exitStatus) return
  const last = new LastOutput()
  last.see(asJsonLines(outputs.slice(-1)))
  last.setStatus(flags)
}

export async function writeFiltered(
  input: Input,
  from: ReadableFormat,
  value: Value,
  flags: ConvertFlags,
): Promise<void> {
  const format = targetFor(from, flags)
  const filtered = { value, filter: [flags.jq, ...optionsForJq(flags)].join(' '), isOfEach: flags.each === true }
  const own =
    from === format && !flags.flatten
      ? FORMATS[from].writeFiltered?.(input.textInLines(), filtered, writeOptions(flags))
      : undefined
  const output = withNewline(own ?? writeValue(value, format, flags))
  await writeOutput([legendLines([format], flags, output) + output], flags)
  if (flags.stats) printConversionStats({ value, input: input.text(), format, output }, flags)
}

function jqWithArguments(flags: ConvertFlags): JqRunner {
  return async (json, filter) => {
    const jq = new JqProcess({ timeout: flags.jqTimeout })
    const answer = await jq.run(json, filter, optionsForJq(flags)).finally(() => jq.close())
    passOnDebugging(answer)
    return answer.fault === undefined ? { output: answer.output.toString() } : { fault: answer.fault }
  }
}
