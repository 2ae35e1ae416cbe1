import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { decode } from '../../notations/decode.js'
import { encode } from '../../notations/toon/encode.js'
import { equalValues } from '../../value/equal-values.js'
import type { Value } from '../../value/value.js'
import type { ReadOptions } from '../options.js'
import { textError } from '../text-error.js'
import { readYaml } from '../yaml/read-yaml.js'

const KEY = String.raw`(?:"[^"\n]{0,999}"|'[^'\n]{0,999}'|[^\s"'#:[\]{},-][^\s:[\]{},]{0,999}(?: [^\s:[\]{},]{1,99})?)`
const KEY_LINE = new RegExp(`^${KEY} ?:(?: |\\r?$)`)
const TOON_HEADER = /^[ \t]{0,4000}(?:- )?(?:"[^\n]{0,999}"|[\w.-]{0,999})\[\d+:?[|\t]?\][:{]/m
const YAML_ONLY = /^(?:---|%YAML)|: [|>][+-]?\d?\r?$|^(?:(?!\[).)*:\r?\n *- /m
/** A value that YAML may read differently: a comment, a sign, another spelling of a literal, or nothing. */
const MAY_DIFFER =
  / #|: +(?:['[{&*!|>~]|(?:Null|NULL|True|TRUE|False|FALSE|-0|-?0\.0{6}\d+|-?\d+\.\d*0|-?[\d.]+[eE][+-]?\d+) *\r?$)|^ *(?:['&*!]|<<)/m
const EMPTY_VALUE = /^( *)\S.*: *\r?(?:\n(?!\1 )|(?![\s\S]))/m
const DIAGNOSTIC = /^(?:fatal|error|warning|usage|hint|note|panic|\w+(?:Error|Exception)): \S+ \S/i
const LARGEST_COMPARED = 2 ** 21

function attempt(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    if (error instanceof ToonsmithError) return undefined
    throw error
  }
}

/** Tells apart TOON, YAML and prose, which all have lines like `key: value`. `lines` are the first with content. */
export function toonOrYaml(
  text: string,
  lines: string[],
  partial: boolean,
  options: ReadOptions,
): 'toon' | 'yaml' | undefined {
  const settings = { indentSize: options.indentSize, numbers: 'exact' } as const
  if (TOON_HEADER.test(lines[0]) || (KEY_LINE.test(lines[0]) && TOON_HEADER.test(text))) {
    return YAML_ONLY.test(text) && attempt(() => decode(text, settings)) === undefined ? 'yaml' : 'toon'
  }
  const announced = /^(?:--- *\r?$|--- [!#&|>]|%YAML)/.test(lines[0])
  if (!announced && (!(KEY_LINE.test(lines[0]) || /^-(?: |\r?$)/.test(lines[0])) || isProse(lines))) return undefined

  const toon = announced || lines[0][0] === '-' ? undefined : attempt(() => decode(text, settings))
  if (toon !== undefined && !MAY_DIFFER.test(text) && !EMPTY_VALUE.test(text)) return 'toon'
  const isOurs = (): boolean =>
    toon !== undefined && attempt(() => encode(toon, settings)) === text.trim().replaceAll('\r\n', '\n')
  const isTooLong = partial || text.length > LARGEST_COMPARED
  if (isTooLong && toon === undefined) return 'yaml'
  const yaml = isTooLong ? null : attempt(() => readYaml(text, { numbers: 'exact', strict: false }))
  if (toon === undefined) return (yaml === undefined ? isBrokenYaml(lines) : isData(yaml, text)) ? 'yaml' : undefined
  if (yaml === undefined || equalValues(toon, yaml)) return 'toon'

  // Nobody means the two characters {} as text, and TOON would write an empty object differently.
  if (/: \{\} *\r?$/m.test(text)) return 'yaml'

  const offset = Math.max(0, text.search(MAY_DIFFER.test(text) ? MAY_DIFFER : EMPTY_VALUE))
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

/** `fatal: not a git repository`, `ls: cannot access 'x': No such file`, a stack trace, or one line that holds a sentence. */
function isProse(lines: string[]): boolean {
  const isMessage = (line: string): boolean => DIAGNOSTIC.test(line) || /^[\w./-]+: [^"'[{#][^#]*: \S/.test(line)
  const isContinued = /^[\w./-]+: [^"'[{|>&!#]/.test(lines[0]) && /^\s/.test(lines[1] ?? '')
  return isContinued || lines.every(isMessage) || (lines.length === 1 && /^[\w./-]+: [^"'[{](?:\S* ){3}/.test(lines[0]))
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
