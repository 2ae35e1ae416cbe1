import { Input, type InputFlags } from '../io/input.js'
import { checkOutput, type OutputFlags, writeOutput } from '../io/output.js'
import { finalText, type PackFlags, packInput } from '../pack/pack-input.js'

export async function packFile(
  [path]: string[],
  flags: PackFlags & InputFlags & OutputFlags & { json?: boolean },
): Promise<void> {
  checkOutput(flags)
  const packed = packInput(await Input.load(path, flags), flags, 'start')
  await writeOutput([flags.json ? `${JSON.stringify(packed)}\n` : finalText(packed, flags)], flags)
}
