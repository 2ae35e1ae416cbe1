import { LineJoiner } from '../../syntax/line-joiner.js'
import { normalize } from '../../value/normalize.js'
import type { Value } from '../../value/value.js'
import { applyReplacer } from './apply-replacer.js'
import { type EncodeOptions, type ResolvedEncodeOptions, resolveEncodeOptions } from './encode-options.js'
import { explainSurrogate } from './explain-surrogate.js'
import { ToonPrinter } from './toon-printer.js'

/**
 * Writes a value as standard TOON.
 *
 * @example
 * encode({ users: [{ id: 1, name: 'Ada' }, { id: 2, name: 'Bob' }] })
 * // users[2]{id,name}:
 * //   1,Ada
 * //   2,Bob
 */
export function encode(input: unknown, options?: EncodeOptions): string {
  const resolved = resolveEncodeOptions(options)
  const value = prepare(input, resolved)
  const printer = new ToonPrinter(resolved)
  try {
    const lines = new LineJoiner('\n')
    for (let line = printer.begin(value); line !== undefined; line = printer.nextLine()) lines.add(line)
    return lines.join()
  } catch (error) {
    throw explainSurrogate(error, value)
  }
}

/**
 * Writes a value as standard TOON, yielding each line as it is asked for.
 *
 * @example
 * [...encodeLines({ name: 'Ada', age: 30 })] // ['name: Ada', 'age: 30']
 */
export function encodeLines(input: unknown, options?: EncodeOptions): Iterable<string> {
  const resolved = resolveEncodeOptions(options)
  return printLines(prepare(input, resolved), new ToonPrinter(resolved))
}

function prepare(input: unknown, { replacer }: ResolvedEncodeOptions): Value {
  const value = normalize(input, { asToon: true })
  return replacer ? applyReplacer(value, replacer) : value
}

function* printLines(value: Value, printer: ToonPrinter): Iterable<string> {
  try {
    for (let line = printer.begin(value); line !== undefined; line = printer.nextLine()) yield line
  } catch (error) {
    throw explainSurrogate(error, value)
  }
}
