import { badOption } from '../errors/bad-option.js'
import type { Packed, PackOptions, TextOptions } from '../present/options.js'
import { POLICIES } from '../present/policies.js'
import { Presenter } from '../present/presenter.js'
import { counterFor } from '../tokens/count-tokens.js'
import { presentable } from './call-options.js'
import { PACK_OPTIONS, warnOfUnknownOptions } from './known-options.js'

/**
 * Turns a tool's result into text for a model: plain language first, then the exact data in the cheapest notation,
 * within a budget if there is one. Nothing is cut without the text saying so.
 *
 * @example
 * pack(issues, { summary: 'auto', noun: 'issues', omit: ['body'], maxTokens: 2000 }).text
 */
export function pack(input: unknown, options: PackOptions = {}): Packed {
  warnOfUnknownOptions(options, PACK_OPTIONS, 'pack')
  const presenter = new Presenter(POLICIES.library, { count: counterFor(options.tokenizer) })
  const isStringValue = typeof input === 'string' && !options.fold
  return (
    isStringValue
      ? presenter.present({ value: input }, options)
      : presenter.present(...presentable(input, 'pipe', options))
  ).packed()
}

/**
 * `pack` for plain text: leaves it as it is unless it is over budget, and then says what was cut.
 *
 * @example
 * packText(buildLog, { maxTokens: 500, keep: 'ends' }).text
 */
export function packText(input: string, options: TextOptions = {}): Packed {
  warnOfUnknownOptions(options, PACK_OPTIONS, 'packText')
  if (typeof input !== 'string') throw badOption('text', input, 'a string', 'pack(value), for anything else')
  const presenter = new Presenter(POLICIES.packText, { count: counterFor(options.tokenizer) })
  return presenter.present({ text: input, source: 'pipe' }, options).packed()
}
