import { attempt } from '../../errors/attempt.js'
import { quoteInput } from '../../errors/quote-input.js'
import { decode } from '../../notations/decode.js'
import { encode } from '../../notations/toon/encode.js'
import { equalValues } from '../../value/equal-values.js'
import type { Value } from '../../value/value.js'
import { findDoubt, hasToonHeader, isProse, KEY_LINE } from '../detect/key-lines.js'
import type { Sample } from '../detect/sample.js'
import { textError } from '../text-error.js'
import { readYaml } from './read-yaml.js'

const YAML_ONLY = /^(?:---|%YAML)|: [|>][+-]?\d?\r?$|^(?:(?!\[).)*:\r?\n *- /m
/** In characters. The parser takes some 150 times that in memory, which is too much to spend on a guess. */
export const LARGEST_GUESSED_YAML = 2 ** 20
const LARGEST_COMPARED = 2 ** 21

/** Tells apart TOON, YAML and prose, which all have lines like `key: value`. */
export function toonOrYaml(sample: Sample): 'toon' | 'yaml' | undefined {
  const { text, lines, options } = sample
  if (lines.length === 0) return undefined
  const settings = { indentSize: options.indentSize, numbers: 'exact' } as const
  if (hasToonHeader(sample)) {
    return YAML_ONLY.test(text) && attempt(() => decode(text, settings)) === undefined ? 'yaml' : 'toon'
  }
  const announced = /^(?:--- *\r?$|--- [!#&|>]|%YAML)/.test(lines[0])
  if (!announced && (!(KEY_LINE.test(lines[0]) || /^-(?: |\r?$)/.test(lines[0])) || isProse(lines))) return undefined

  const toon = announced || lines[0][0] === '-' ? undefined : attempt(() => decode(text, settings))
  if (toon !== undefined && findDoubt(text) < 0) return 'toon'
  const isOurs = (): boolean =>
    toon !== undefined && attempt(() => encode(toon, settings)) === text.trim().replaceAll('\r\n', '\n')
  const isTooLong = options.partial || text.length > LARGEST_COMPARED
  if (toon === undefined && (isTooLong || text.length > LARGEST_GUESSED_YAML)) return 'yaml'
  const yaml = isTooLong ? null : attempt(() => readYaml(text, { numbers: 'exact', strict: false }))
  if (toon === undefined) return (yaml === undefined ? isBrokenYaml(lines) : isData(yaml, text)) ? 'yaml' : undefined
  // `3.10` is a number to both, but only to YAML may it be a version.
  const asToon = (value: Value): string | undefined => attempt(() => encode(value))
  if (yaml === undefined || (equalValues(toon, yaml) && asToon(toon) === asToon(yaml))) return 'toon'

  // Nobody means the two characters {} as text, and TOON would write an empty object differently.
  if (/: \{\} *\r?$/m.test(text)) return 'yaml'

  const offset = Math.max(0, findDoubt(text))
  const error = textError('AMBIGUOUS_FORMAT', text, offset, {
    problem: `The input is both TOON and YAML, and they read ${quoteInput(lineAt(text, offset))} differently`,
    expected: 'to be told which it is',
    hint: 'Name the format: --from yaml or --from toon.',
  })
  if (!isOurs()) throw error
  options.onWarning?.({
    code: error.code,
    message: `${error.problem}. It was read as TOON; if it is YAML, use --from yaml.`,
  })
  return 'toon'
}

function lineAt(text: string, offset: number): string {
  return text
    .slice(text.lastIndexOf('\n', offset) + 1, offset + 80)
    .split('\n')[0]
    .trim()
}

/** Markdown parses as YAML too: a bullet list with a heading, or front matter and then paragraphs. */
function isData(yaml: Value, text: string): boolean {
  if (!Array.isArray(yaml)) return typeof yaml === 'object'
  return !(yaml.some((item) => typeof item === 'string') && /(?:^| )#|\n---/m.test(text))
}

/** Whether text that no parser accepts was still clearly meant as YAML, so that YAML's error is the useful one. */
function isBrokenYaml(lines: string[]): boolean {
  const keyed = lines.filter((line) => KEY_LINE.test(line.replace(/^[\s-]+/, '')))
  return keyed.length >= 2 && keyed.length >= lines.length * 0.7
}
