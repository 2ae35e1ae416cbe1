import { badOption, checkOptions } from '../errors/bad-option.js'
import type { Packed, PackOptions, TextOptions } from '../present/options.js'
import { outputOf } from '../present/output.js'
import { POLICIES } from '../present/policies.js'
import { Presenter } from '../present/presenter.js'
import { counterFor } from '../tokens/count-tokens.js'

/**
 * Turns a tool's result into text for a model: plain language first, then the exact data in the cheapest notation,
 * within a budget if there is one. Nothing is cut without the text saying so.
 *
 * @example
 * pack(issues, { summary: 'auto', noun: 'issues', omit: ['body'], maxTokens: 2000 }).text
 */
export function pack(input: unknown, options: PackOptions = {}): Packed {
  checkOptions(options)
  const presenter = new Presenter(POLICIES.library, { count: counterFor(options.tokenizer) })
  return presenter.present(options.fold ? outputOf(input, 'pipe') : { value: input }, options).packed()
}

/**
 * `pack` for plain text: leaves it as it is unless it is over budget, and then says what was cut.
 *
 * @example
 * packText(buildLog, { maxTokens: 500, keep: 'ends' }).text
 */
export function packText(input: string, options: TextOptions = {}): Packed {
  checkOptions(options)
  if (typeof input !== 'string') throw badOption('text', input, 'a string', 'pack(value), for anything else')
  const presenter = new Presenter(POLICIES.packText, { count: counterFor(options.tokenizer) })
  return presenter.present({ text: input, source: 'pipe' }, options).packed()
}
