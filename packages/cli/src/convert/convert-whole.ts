import { encodeRecords, type Value } from 'toonsmith'
import { type InputFormat, writeAs } from 'toonsmith/formats'
import { warn } from '../failure/failures.js'
import type { Target } from '../io/format-names.js'
import type { Input } from '../io/input.js'
import { withNewline, writeOutput } from '../io/output.js'
import { type ConvertFlags, targetFor, writeOptions } from './convert-flags.js'

/** Converts an input that fits in memory. */
export async function convertWhole(
  input: Input,
  format: InputFormat,
  value: Value,
  flags: ConvertFlags,
): Promise<void> {
  const { name, output } = await render(input, value, targetFor(format, flags), flags)
  await writeOutput(name === 'input' && input.isUtf8 ? input.bytes.chunks() : [output], flags)
  if (flags.stats)
    (await import('./print-stats.js')).printStats(
      { value, input: input.text(), format: name === 'input' ? 'unchanged' : name, output },
      flags,
    )
}

async function render(
  input: Input,
  value: Value,
  to: Target,
  flags: ConvertFlags,
): Promise<{ name: string; output: string }> {
  if (to === 'auto') {
    const { format, text } = (await import('./cheapest.js')).cheapest(
      value,
      input.text(),
      writeOptions(flags),
      flags.tokenizer,
    )
    return { name: format, output: text }
  }
  return {
    name: to,
    output: withNewline(to === 'lines' ? writeLines(value, flags) : writeAs(to, value, writeOptions(flags))),
  }
}

function writeLines(value: Value, { template, header }: ConvertFlags): string {
  const onOmitted = (paths: string[]): void => warn(`The template leaves out: ${paths.join(', ')}`)
  return encodeRecords(value as Value[], template as string, { header, onOmitted })
}
