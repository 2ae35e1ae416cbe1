import { originOfCommand } from '../calls/origin/command.js'
import { isPage, openPage, windowOf } from '../calls/page.js'
import { badOption } from '../errors/bad-option.js'
import type { Packed } from '../present/draft.js'
import { present } from '../present/present.js'
import type { PackOptions } from '../settings/options.js'
import { checkSettings } from '../settings/table.js'

const GROUPS = ['writing', 'asking', 'counting'] as const

/**
 * Turns a tool's result into text for a model: plain language first, then the exact data in the cheapest notation,
 * within a budget if there is one. A string that plainly is data is read as data. Nothing is cut without a notice.
 *
 * @example
 * pack(issues, { summary: 'auto', noun: 'issues', omit: ['body'], maxTokens: 2000 }).text
 */
export function pack(input: unknown, options: PackOptions = {}): Packed {
  checkSettings(options, GROUPS, 'pack')
  const { rows = input, facts } = isPage(input) ? openPage(input, { settings: options }) : {}
  const window = facts && windowOf(facts)
  const output = typeof input === 'string' ? { text: input } : { value: rows }
  return present(output, window ? { ...options, offset: undefined } : options, {
    window,
    takesOffset: options.offset !== undefined,
  }).packed()
}

/**
 * `pack` for a text that is never taken for data. Over budget it gives a page, unless `keep` says otherwise.
 *
 * @example
 * packText(buildLog, { maxTokens: 500, keep: 'ends' }).text
 */
export function packText(text: string, options: PackOptions = {}): Packed {
  checkSettings(options, GROUPS, 'packText')
  if (typeof text !== 'string') throw badOption('text', text, 'a string', 'pack(value), for anything else')
  return present(
    { text, source: 'text' },
    { ...options, keep: options.keep ?? 'start' },
    { takesOffset: options.offset !== undefined },
  ).packed()
}

/**
 * The cheapest spelling of what a shell command printed, for an agent's plugin. Data is re-encoded and text is folded.
 * Files, excerpts and diffs come back as they are.
 *
 * @example
 * result.output = packCommandOutput('pytest -v', result.output)
 */
export function packCommandOutput(command: string, output: string, options: PackOptions = {}): string {
  checkSettings(options, GROUPS, 'packCommandOutput')
  if (typeof command !== 'string' || typeof output !== 'string')
    throw badOption('command and output', [command, output], 'two strings', "packCommandOutput('ls', 'a.txt')")
  const source = originOfCommand(command, output)
  return output && present({ text: output, source }, { ...options, fold: options.fold ?? true }).printed()
}
