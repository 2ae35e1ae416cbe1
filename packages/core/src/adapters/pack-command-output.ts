import { badOption, checkOptions } from '../errors/bad-option.js'
import type { TextOptions } from '../present/options.js'
import { POLICIES } from '../present/policies.js'
import { Presenter } from '../present/presenter.js'
import { fromCommand } from '../present/source/command.js'
import type { Tokenizer } from '../tokens/count-tokens.js'
import { counterFor } from '../tokens/count-tokens.js'

export interface CommandOutputOptions extends Pick<TextOptions, 'names' | 'reader'> {
  /** `false` never adds the explanation of a notation. */
  legend?: boolean
  tokenizer?: Tokenizer
}

/**
 * The cheapest spelling of what a shell command printed, for an agent's plugin. Data is re-encoded and text is folded.
 * Files, excerpts and diffs come back as they are, and nothing is cut.
 *
 * @example
 * result.output = packCommandOutput('pytest -v', result.output)
 */
export function packCommandOutput(command: string, output: string, options: CommandOutputOptions = {}): string {
  checkOptions(options)
  if (typeof command !== 'string' || typeof output !== 'string')
    throw badOption(
      'command and output',
      [typeof command, typeof output],
      'two strings',
      "packCommandOutput('ls', 'a.txt')",
    )
  const presenter = new Presenter(POLICIES.hook, { count: counterFor(options.tokenizer) })
  const { names, reader } = options
  const legend = options.legend === false ? false : undefined
  return presenter.present({ text: output, source: fromCommand(command) }, { legend, names, reader }).printed()
}
