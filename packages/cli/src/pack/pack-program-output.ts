import { readFileSync, statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { ToonsmithError } from 'toonsmith'
import { packText } from 'toonsmith/tools'
import { warn } from '../failure/failures.js'
import { ByteSource } from '../io/byte-source.js'
import { Input } from '../io/input.js'
import { withCommas } from '../io/text-table.js'
import type { Captured } from '../processes/capture.js'
import { finalText, type PackFlags, packInput, packOptions, reshapes } from './pack-input.js'

const FILE_PRINTERS = /^(?:z?cat|bat|tac|nl|head|tail|sed|less|more|type)(?:\.exe)?$/

/** Whether the output is a file's contents, which an agent will quote in its next edit and so must see exactly. */
function printsFile([program, ...args]: string[], output: Buffer, cwd = '.'): boolean {
  const script = /^(?:ba|z|da)?sh$/.test(basename(program)) && /^-\w*c$/.test(args[0]) ? (args[1] ?? '') : undefined
  // What a script prints comes from the last program of each of its pipelines.
  const printers = script?.split(/&&|\|\||[;\n]/).map(
    (pipeline) =>
      pipeline
        .slice(pipeline.lastIndexOf('|') + 1)
        .trim()
        .split(/\s/)[0],
  )
  const words = [program, ...args, ...(script?.split(/\s+/) ?? [])]
  if ((printers ?? [program]).some((name) => FILE_PRINTERS.test(basename(name)))) return true
  if (words.some((word) => basename(word) === 'git') && words.some((word) => /^(?:show|cat-file)$/.test(word)))
    return true
  return words.some((word) => {
    try {
      return statSync(resolve(cwd, word)).size === output.length && readFileSync(resolve(cwd, word)).equals(output)
    } catch {
      return false
    }
  })
}

/** Re-encodes structured output where that is cheaper, and keeps anything else, within the budget. */
export function packProgramOutput(
  command: string[],
  stdout: Captured,
  flags: PackFlags & { cwd?: string },
): string | Buffer {
  const bytes = stdout.bytes()
  const input = new Input(ByteSource.of('standard output', bytes), {})
  const cap = stdout.wasCapped
    ? [`the output had ${withCommas(stdout.total)} bytes, of which --max-output kept the start and the end`]
    : []
  const capped = { ...flags, note: [...cap, ...(flags.note ?? [])] }
  const raw = flags.raw || stdout.wasCapped || (!reshapes(packOptions(flags)) && printsFile(command, bytes, flags.cwd))
  try {
    return packOrKeep(input, bytes, { ...capped, raw })
  } catch (error) {
    if (
      !(error instanceof ToonsmithError) ||
      error.code === 'BUDGET_TOO_SMALL' ||
      (raw && error.code !== 'BAD_ENCODING')
    )
      throw error
    if (error.code === 'BAD_ENCODING')
      return flags.maxTokens === undefined ? bytes : `The output is not text: ${bytes.length} bytes left out.\n`
    // The program has run, and its output may be an error that has none of the fields asked for. It must not be lost.
    warn(`The output is shown as it came. ${error.message}`)
    return packOrKeep(input, bytes, { maxTokens: flags.maxTokens, tokenizer: flags.tokenizer, raw: true })
  }
}

function packOrKeep(input: Input, bytes: Buffer, flags: PackFlags): string | Buffer {
  const options = packOptions(flags)
  const packed = packInput(input, flags, 'ends')
  const mayKeep = packed.notation !== 'text' && !reshapes(options) && !flags.offset && flags.summary !== 'auto'
  const asItCame = mayKeep ? packText(input.text(), { ...options, maxTokens: undefined }) : packed
  const chosen = asItCame.tokens <= packed.tokens ? asItCame : packed
  return chosen.notation === 'text' && chosen.text === chosen.payload && !chosen.truncated
    ? bytes
    : finalText(chosen, flags)
}
