import type { Value } from 'toonsmith'
import { writeAs } from 'toonsmith/formats'
import { readJsonLines, writeJson } from 'toonsmith/private'
import type { ConvertFlags } from '../convert/convert-flags.js'

/** What a filter gave is JSON lines here, each with its line end. */

export const asJsonLines = (values: Value[]): Buffer =>
  Buffer.from(values.map((value) => `${writeJson(value)}\n`).join(''))

/** Whether each output goes out as it comes, and not as an item of one list. */
export const printsOneByOne = ({ to, rawOutput }: ConvertFlags): boolean =>
  (rawOutput === true && to !== 'yaml') || to === 'jsonl'

/** Under `-r` a string loses its quotes, and anything else is laid out as jq does it, unless it is to be JSONL. */
export function printOneByOne(lines: Buffer, flags: ConvertFlags): string | Buffer {
  const { rawOutput, to, indent: indentSize, flatten } = flags
  if (!rawOutput && !flatten) return lines
  return lines.toString().replace(/[^\n]+/g, (line) => {
    if (line[0] === '"') return rawOutput ? JSON.parse(line) : line
    const [value] = readJsonLines(line, { numbers: 'spelled' })
    return writeAs('json', value, { indentSize: to === 'jsonl' ? 0 : indentSize, flatten })
  })
}

/** Keeps the exit status that jq's `-e` gives. */
export class LastOutput {
  private last: string | undefined

  see(lines: Buffer): void {
    if (lines.length > 0) this.last = lines.subarray(lines.lastIndexOf(10, -2) + 1).toString('utf8', 0, 6)
  }

  setStatus({ exitStatus }: ConvertFlags): void {
    if (exitStatus) process.exitCode ||= this.last === undefined ? 4 : /^(?:false|null)\n/.test(this.last) ? 1 : 0
  }
}

export const withLastLineEnd = (output: Buffer): Buffer =>
  output.length === 0 ? output : Buffer.concat([output, Buffer.from('\n')])
