import { OUTPUT_FORMATS } from 'toonsmith/private'

/**
 * What callers plausibly type, going by other tools, and what we make of it. All of it is here, and none of it is in
 * --help. Letter case, `--snake_case` and `--camelCase` need no entry.
 */

/** Other names for commands, and the words that they stand for. */
export const COMMAND_ALIASES = new Map<string, string[]>([
  ['encode', ['convert', '--encode']],
  ['decode', ['convert', '--decode']],
  ['validate', ['check']],
  ['version', ['--version']],
])

/** Words that are no command, but show which one was meant. We never act on them. */
export const LIKELY_COMMANDS = new Map([
  ...same(['count', 'tokens', 'stats', 'measure'], 'compare'),
  ...same(['exec', 'execute', 'wrap'], 'run'),
  ...same(['serve', 'mcp'], 'proxy'),
  ...same(['verify'], 'check'),
])

/** Other names for flags. The first meaning that the command has applies; `[]` stands for the file argument. */
export const FLAG_ALIASES = new Map<string, string[][]>([
  ...same(['--format', '--output-format', '--out-format', '--to-format', '--fmt', '-t'], [['--to'], ['--notation']]),
  ...same(['--input-format', '--in-format', '--from-format'], [['--from']]),
  ...same(['--out', '--outfile', '--out-file', '--output-file'], [['--output']]),
  ...same(['--input', '--input-file', '--file'], [[]]),
  ...same(['--compact', '--compact-output', '--minify'], [['--indent', '0']]),
  ...same(['-c'], [['--to', 'jsonl']]),
  ...same(['--indent-size', '--spaces'], [['--indent']]),
  ...same(['--separator', '--sep', '--delim'], [['--delimiter']]),
  ...same(['--budget', '--token-budget', '--token-limit'], [['--max-tokens']]),
  ...same(['--field', '--select', '--columns'], [['--fields']]),
  ...same(['--grep', '--find'], [['--search']]),
  ...same(['--exclude'], [['--omit']]),
  ...same(['--lenient', '--strict=false'], [['--no-strict']]),
  ...same(['--to'], [['--notation']]),
  ...same(['--format=json', '--output-format=json'], [['--json']]),
])

/** Flags that ask for what we do anyway. */
export const IGNORED_FLAGS =
  /^(?:--(?:no-pager|no-colou?rs?|colou?r(?:=\w+)?|no-progress|non-interactive|no-interactive|no-input|plain|pretty|strict(?:=true)?|stdin|stdout|quiet|silent|verbose|yes)|-[qy])$/

/** Flags with several meanings, or that could cost data. We never act on them, but say what to type. */
export const UNCLEAR_FLAGS = new Map<string, { doubt: string; likely: string[] }>([
  ['-f', { doubt: 'could mean --force, --from, --follow or --to', likely: ['--to'] }],
  ['--overwrite', { doubt: 'would replace a file, so it must be spelled out', likely: ['--force'] }],
  ...same(['-i', '--in-place'], { doubt: 'could replace the input; write a new file with -o', likely: [] }),
  ['--auto', { doubt: 'is a value of --to', likely: ['--to', 'auto'] }],
  ...OUTPUT_FORMATS.map((format): [string, { doubt: string; likely: string[] }] => [
    `--${format}`,
    { doubt: `could mean --to ${format} or --from ${format}`, likely: ['--to', format] },
  ]),
])

export const DELIMITER_ALIASES = new Map([
  ...same(['tab', 'tabs', '\\t'], '\t'),
  ...same(['comma'], ','),
  ...same(['pipe', 'bar'], '|'),
  ...same(['semicolon'], ';'),
])

function same<T>(names: string[], meaning: T): [string, T][] {
  return names.map((name) => [name, meaning])
}
