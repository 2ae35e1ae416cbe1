import type { Value } from 'toonsmith'
import { JqProcess } from 'toonsmith/adapters'
import type { ReadableFormat } from 'toonsmith/formats'
import type { JqRunner } from 'toonsmith/jq'
import { filterReading, readOutput } from 'toonsmith/present'
import { FORMATS, readJsonLines, withCodesOf, withNewline } from 'toonsmith/private'
import { type ConvertFlags, legendLines, presentAsDocument, targetFor, writeOptions } from '../convert/convert-flags.js'
import { withFieldsOf, writeValue } from '../convert/convert-to.js'
import { optionsForJq } from '../convert/filter-flags.js'
import { printConversionStats } from '../convert/print-stats.js'
import { warnOfUnknownLiterals } from '../convert/unknown-literals.js'
import { warn } from '../failure/failures.js'
import type { Input } from '../io/input.js'
import { writeOutput } from '../io/output.js'
import { filterTextOf, readForFilter } from './check-filter.js'
import { asJsonLines, LastOutput, printOneByOne, printsOneByOne } from './outputs.js'
import { passOnDebugging } from './record-filter.js'

/** `--jq`: any format, through a filter, into any other. The input is held whole. */
export async function filterWhole(input: Input, filter: string, flags: ConvertFlags): Promise<void> {
  await input.fillWhole(input.statedFormat)
  const from = input.requireFormat()
  const source = readForFilter(input, from, flags)
  const reading = readOutput({ value: source })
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
    const presented = presentAsDocument({ what: { ...what, format: from } }, flags)
    await writeOutput([presented.printed()], flags)
    if (flags.stats) {
      const output = presented.packed().payload
      printConversionStats({ value: what.value, input: input.text(), format: presented.spelling, output }, flags)
    }
  } else await writeFiltered(input, from, flags.rawOutput ? withCodesOf(source, outputs) : what.value, flags)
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
  const { each: isOfEach = false, rawOutput: areDocuments = false } = flags
  const runOn = (other: Value, filter: string): Promise<Value | undefined> => runAgain(other, filter, flags)
  const filtered = { value, filter: filterTextOf(flags).text, isOfEach, areDocuments, runOn }
  const own =
    from === format && !flags.flatten
      ? await FORMATS[from].writeFiltered?.(input.textInLines(), filtered, writeOptions(flags))
      : undefined
  const write = (each: Value): string => withNewline(writeValue(each, format, withFieldsOf(input, from, flags)))
  const output =
    own === undefined ? (areDocuments ? (value as Value[]).map(write).join('---\n') : write(value)) : withNewline(own)
  await writeOutput([legendLines([format], flags, output) + output], flags)
  if (flags.stats) printConversionStats({ value, input: input.text(), format, output }, flags)
}

async function runAgain(value: Value, filter: string, flags: ConvertFlags): Promise<Value | undefined> {
  const jq = new JqProcess({ timeout: flags.jqTimeout })
  const inputs = asJsonLines(flags.each && Array.isArray(value) ? value : [value])
  const { output, fault } = await jq.run(inputs, filter, optionsForJq(flags)).finally(() => jq.close())
  const outputs = fault === undefined ? [...readJsonLines(`${output}`, { numbers: 'spelled' })] : undefined
  return outputs?.length === 1 && !flags.each && !flags.rawOutput ? outputs[0] : outputs
}

function jqWithArguments(flags: ConvertFlags): JqRunner {
  return async (json, filter) => {
    const jq = new JqProcess({ timeout: flags.jqTimeout })
    const answer = await jq.run(json, filter, optionsForJq(flags)).finally(() => jq.close())
    passOnDebugging(answer)
    return answer.fault === undefined ? { output: answer.output.toString() } : { fault: answer.fault }
  }
}
