import { countTokens } from 'toonsmith/tokens'
import { packText } from 'toonsmith/tools'
import { interpret } from '../../../packages/core/src/present/read/interpret.js'
import { prepareToFold } from '../../../packages/core/src/present/text/fold-text.js'
import { counterFor } from '../../../packages/core/src/tokens/count-tokens.js'
import type { ShellRecording } from '../corpus/shell-commands.js'

export interface TextTokens extends Pick<ShellRecording, 'name' | 'command' | 'credit'> {
  asItIs: number
  /** Without colour codes and redraws. */
  shown: number
  folded: number
}

/** Each output that is not data, as `2>&1 | toonsmith --to auto --fold` writes it. */
export function measureText(recordings: ShellRecording[]): TextTokens[] {
  return recordings.flatMap(({ name, command, credit, stdout, stderr }) => {
    const text = stdout + stderr
    if (interpret(text).kind === 'data') return []
    const folded = packText(text, { fold: true }).tokens
    return [
      {
        name,
        command,
        credit,
        asItIs: countTokens(text),
        shown: countTokens(prepareToFold(text, counterFor())?.text ?? text),
        folded,
      },
    ]
  })
}
