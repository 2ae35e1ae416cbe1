import { Option } from 'commander'
import { INPUT_FORMATS } from 'toonsmith/private'
import { CHOICES } from 'toonsmith/settings'
import { usageError } from '../failure/failures.js'
import { choiceNamed } from '../io/format-names.js'
import { DELIMITER_ALIASES } from './guesses.js'
import { parsePrices } from './prices.js'
import { tokenizerInFile } from './tokenizer-file.js'

/** Thrown for a flag's value. The caller adds the corrected command, which only it can know. */
export class BadValue extends Error {
  constructor(
    readonly flag: string,
    readonly given: string,
    readonly expected: string,
    readonly examples: readonly string[],
  ) {
    super()
  }
}

/** A flag whose value `parse` reads. Giving it twice with different values is refused, not settled by order. */
function parsed<T>(
  flags: string,
  help: string,
  expected: string,
  examples: readonly string[],
  parse: (text: string) => T | undefined,
): Option {
  const option = new Option(flags, help)
  return option.argParser((text: string, previous: T | undefined) => {
    const value = parse(text)
    if (value === undefined) throw new BadValue(option.long as string, text, expected, examples)
    if (previous === undefined || previous === value) return value
    throw usageError(
      `${option.long} is given twice, as ${JSON.stringify(previous)} and ${JSON.stringify(text)}`,
      'one value',
      'Remove one of them.',
    )
  })
}

export const flag = (flags: string, help: string): Option => new Option(flags, help)
export const text = (flags: string, help: string): Option => parsed(flags, help, 'text', [], (given) => given)

/** For completion. Commander's own `choices` would refuse the aliases. */
export const OFFERS = new WeakMap<Option, readonly string[]>()

export function choice(flags: string, help: string, choices: readonly string[]): Option {
  const option = parsed(flags, `${help}: ${choices.join(', ')}`, `one of ${choices.join(', ')}`, choices, (given) =>
    choiceNamed(given, choices),
  )
  OFFERS.set(option, choices)
  return option
}

export function whole(flags: string, help: string, least: number, example: number): Option {
  const parse = (given: string): number | undefined =>
    /^\d{1,15}$/.test(given) && +given >= least ? +given : undefined
  return parsed(flags, help, `a whole number of ${least} or more`, [`${example}`], parse)
}

export function amount(flags: string, help: string, example: number): Option {
  return parsed(flags, help, 'a number of 0 or more', [`${example}`], (given) =>
    given.trim() !== '' && +given >= 0 ? +given : undefined,
  )
}

/** Its value is in milliseconds. */
export function duration(flags: string, help: string): Option {
  return parsed(flags, help, 'seconds, or a number with ms, s or m, up to 24 days', ['30', '500ms'], (given) => {
    const [, number, unit = 's'] = /^(\d*\.?\d+)(ms|s|m)?$/i.exec(given) ?? []
    const milliseconds = +number * { ms: 1, s: 1000, m: 60_000 }[unit.toLowerCase() as 's']
    return milliseconds > 0 && milliseconds < 2 ** 31 ? milliseconds : undefined
  })
}

/** May be repeated. With `commas`, one value may also hold several, and a quoted key keeps its commas. */
export function list(flags: string, help: string, commas = true): Option {
  const split = (given: string): string[] =>
    commas ? (given.match(/(?:"(?:[^"\\]|\\.)*"|[^,])+/g) ?? []).map((each) => each.trim()) : [given]
  return new Option(flags, help).argParser((given: string, previous: string[] = []) => [...previous, ...split(given)])
}

export function delimiter(): Option {
  const known = [...DELIMITER_ALIASES.values()]
  const parse = (given: string): string | undefined =>
    known.includes(given) ? given : DELIMITER_ALIASES.get(given.toLowerCase())
  return parsed(
    '--delimiter <char>',
    'between the cells of TOON or CSV output: , | or a tab (CSV also ;)',
    'a comma, a tab or |',
    ['tab', 'pipe', 'comma'],
    parse,
  )
}

export const tokenizer = (): Option => {
  const names = ['o200k_base', 'cl100k_base']
  const expected = `${names.join(', ')}, or the path of a tokenizer.json`
  const parse = (given: string): unknown =>
    choiceNamed(given, names) ?? (/\.json$|[/\\]/i.test(given) ? tokenizerInFile(given) : undefined)
  const option = parsed('--tokenizer <name>', `what counts tokens: ${expected}`, expected, names, parse)
  OFFERS.set(option, names)
  return option
}
export const prices = (): Option =>
  parsed(
    '--prices <weights>',
    '--conversations: what other tokens cost, where new input costs 1',
    'a price for any of write, read and output',
    ['write=1.25,read=0.1,output=5'],
    parsePrices,
  )
export const template = (): Option =>
  text('--template <text>', "a layout for the lines notation, such as '{id} {title}'")
export const fold = (): Option =>
  flag('--fold', 'plain text: drop colour codes and old frames of progress, and state repeats once')
export const stats = (): Option => flag('--stats', 'print real token counts on standard error')
export const legend = (): Option => flag('--legend', 'add an explanation of the notation')
export const noLegend = (): Option => flag('--no-legend', 'never add the explanation of a notation')
export const jq = (): Option => text('--jq <filter>', 'apply a jq filter to the data first')
export const jqTimeout = (): Option =>
  duration('--jq-timeout <time>', 'the most work for a jq filter (default 5s, and 1s more for each MB)')
export const filterFlags = (): Option[] => [
  flag('-r, --raw-output', '--jq: print each output on a line, and a string without quotes'),
  list('--arg <name value>', '--jq: set $name to a string; may be repeated', false),
  list('--argjson <name json>', '--jq: set $name to a JSON value; may be repeated', false),
  flag('--exit-status', '--jq: exit with 1 if the last output is false or null, and with 4 if there is none'),
  flag('--each', '--jq: run the filter on each record of a list, as they stream'),
]
export const force = (): Option => flag('--force', 'replace an existing file')

export const inputFlags = (): Option[] => [
  choice('--from <format>', 'the input format, if not by extension or content', INPUT_FORMATS),
  text('--encoding <name>', "the input's encoding, if it is not UTF-8 and has no byte-order mark"),
  list('--types <column=type>', 'settle columns by hand: zip=string,fee=number,paid=boolean'),
  list('--columns <names>', 'name the columns of CSV or TSV that has no header'),
  list('--xml-list <names>', 'XML elements that are a list however often they occur'),
  flag('--unflatten', 'make nested records of dotted columns, such as user.id'),
  flag('--no-strict', 'let wrong counts, repeated keys and loose indentation pass'),
  amount('--max-size <MB>', 'the largest input to hold whole (default 64; YAML 8)', 256),
  amount('--max-expansion <characters>', 'the most that defaults, patterns, aliases or entities may add', 1e9),
]

export const denseFlags = (): Option[] => [
  list('--literal <paths>', 'dense: fields to write out in every record'),
  flag('--no-patterns', 'dense: write no patterns'),
  flag('--no-defaults', 'dense: write no defaults'),
  flag('--names', 'dense and folded: declare names for what repeats (default, but for --to dense and folded)'),
  ...readerFlags(),
]

export const readerFlags = (): Option[] => [
  flag('--no-names', 'write no names'),
  choice(
    '--reader <size>',
    'small: only spellings that a model of a few billion parameters reads well',
    CHOICES.reader,
  ),
]

export const packFlags = (): Option[] => [
  whole('--max-tokens <n>', 'the most tokens that the whole text may have', 0, 2000),
  whole('--offset <n>', 'where the page starts, as the page before said', 0, 20),
  text('--search <text>', 'show only the records or lines that hold this, in any letter case'),
  text('--regex <pattern>', "the same for a pattern in RE2's syntax: '^E '"),
  text('--lines <range>', 'show only these lines of a text: 120-160'),
  choice('--keep <what>', 'what stays of a result that is over budget', CHOICES.keep),
  jq(),
  jqTimeout(),
  list('--fields <paths>', 'keep only these: id,user.login,**.url'),
  list('--omit <paths>', 'leave these out: a bare name at any depth, $.name at the root'),
  text('--labels <json>', 'words for codes: \'{"priority":{"1":"urgent"}}\''),
  text('--summary <text>', 'a first line; "auto" for plain facts'),
  text('--noun <plural>', 'what the records are called'),
  list('--note <text>', 'a line before the data; may be repeated', false),
  list('--context <name=value>', 'a run-time fact; may be repeated', false),
  list('--next <text>', 'a suggested next action; may be repeated', false),
  choice('--notation <name>', 'how to write the data', CHOICES.notation),
  template(),
  legend(),
  noLegend(),
  fold(),
  stats(),
  ...denseFlags(),
  tokenizer(),
  flag('--raw', 'treat it as plain text, whatever it holds'),
]
