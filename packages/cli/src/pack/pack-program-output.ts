import { readFileSync, statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { ToonsmithError } from 'toonsmith'
import { packText } from 'toonsmith/tools'
import { ByteSource } from '../io/byte-source.js'
import { Input } from '../io/input.js'
import type { Captured } from '../processes/capture.js'
import { finalText, type PackFlags, packInput, packOptions, reshapes } from './pack-input.js'

const FILE_PRINTERS = /^(?:z?cat|bat|tac|nl|head|tail|sed|less|more|type)(?:\.exe)?$/

/** Whether the output is a file's contents, which an agent will quote in its next edit and so must see exactly. */
function printsFile([program, ...args]: string[], output: Buffer, cwd = '.'): boolean {
  const [first, ...script] =
    /^(?:ba|z|da)?sh$/.test(basename(program)) && args[0] === '-c' ? (args[1] ?? '').split(/\s+/) : [program]
  if (FILE_PRINTERS.test(basename(first)) && !script.includes('|')) return true
  const words = [...script, ...args]
  if (basename(first) === 'git' && words.some((word) => /^(?:show|cat-file)$/.test(word))) return true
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
  const options = packOptions(flags)
  const raw = flags.raw || stdout.wasCapped || (!reshapes(options) && printsFile(command, bytes, flags.cwd))
  try {
    const packed = packInput(input, { ...flags, raw }, 'ends')
    const mayKeep = packed.notation !== 'text' && !reshapes(options) && !flags.offset && flags.summary !== 'auto'
    const asItCame = mayKeep ? packText(input.text(), { ...options, maxTokens: undefined }) : packed
    const chosen = asItCame.tokens <= packed.tokens ? asItCame : packed
    return chosen.notation === 'text' && chosen.text === chosen.payload && !chosen.truncated
      ? bytes
      : finalText(chosen, flags)
  } catch (error) {
    if (!(error instanceof ToonsmithError) || error.code !== 'BAD_ENCODING') throw error
    return flags.maxTokens === undefined ? bytes : `The output is not text: ${bytes.length} bytes left out.\n`
  }
}
