import type { Option } from 'commander'
import { TARGETS } from '../io/format-names.js'
import * as flags from './flags.js'
import { amount, choice, duration, flag, list, text, whole } from './flags.js'

/** A command takes its operands and its parsed flags. `never` lets each declare the flags that it has. */
export type Action = (operands: string[], flags: never) => Promise<void>

export interface CommandEntry {
  name: string
  operands: string
  summary: string
  options: () => Option[]
  examples: string[]
  /** Loaded on use, so that converting a file does not wait for a tokenizer. */
  load: () => Promise<Action>
}

export const COMMANDS: CommandEntry[] = [
  {
    name: 'convert',
    operands: '[file...]',
    summary: 'convert a file or a pipe; JSON becomes TOON and TOON becomes JSON (the default command)',
    options: () => [
      choice('--to <format>', 'the output format', TARGETS),
      text('-o, --output <file>', 'write to a file, whose extension may name the format'),
      flags.force(),
      flag('-e, --encode', 'write TOON'),
      flag('-d, --decode', 'read one of our notations, and write JSON or the original text'),
      flags.delimiter(),
      whole('--indent <n>', 'spaces per level (default 2); 0 for JSON or XML on one line', 0, 2),
      flags.jq(),
      ...flags.filterFlags(),
      flags.jqTimeout(),
      flag('--flatten', 'write nested records with dotted columns, such as user.id'),
      flags.fold(),
      flags.legend(),
      flags.stats(),
      flags.tokenizer(),
      ...flags.inputFlags(),
      ...flags.denseFlags(),
      flags.template(),
      flag('--no-header', 'lines: print the rows alone'),
      flag('--no-formula-guard', 'CSV and TSV: put no apostrophe before = + - @, and take none away'),
      flag('--follow', 'print JSON lines in batches as they arrive, and pass other lines through'),
      whole('--batch <n>', '--follow: the most records in a batch (default 50)', 1, 50),
      duration('--pause <time>', '--follow: the longest that a record waits (default 250ms)'),
    ],
    examples: [
      'toonsmith data.json',
      'toonsmith data.toon -o data.json',
      'kubectl get pods -o yaml | toonsmith --to auto',
      'make test 2>&1 | toonsmith --to auto --fold',
      'toonsmith issues.json --to dense --stats',
      "toonsmith issues.json --to lines --template '{id} [{state}] {title}'",
      "ps aux | toonsmith --from table --jq 'select(.USER == $me) | .PID' --each --arg me root -r",
      'tail -f app.log | toonsmith --follow --to dense',
    ],
    load: async () => (await import('../commands/convert.js')).convert,
  },
  {
    name: 'check',
    operands: '[file...]',
    summary: 'validate files',
    options: () => [...flags.inputFlags(), whole('--indent <n>', 'spaces per level of TOON (default 2)', 1, 2)],
    examples: ['toonsmith check answer.toon data.dense', 'toonsmith check --error-format json < answer.toon'],
    load: async () => (await import('../commands/check.js')).check,
  },
  {
    name: 'compare',
    operands: '[file...]',
    summary: 'survey tool output or recorded conversations: what they cost, and what would cost less',
    options: () => [
      flags.tokenizer(),
      flag('--conversations', "read recorded conversations, and replay their tools' results"),
      whole('--max-tokens <n>', '--conversations: also show what a budget would do to the bill', 100, 2000),
      flag('--quote', '--conversations: quote the start of the dearest results'),
      amount('--price <per million>', 'what a million new tokens of input cost', 2.5),
      flags.prices(),
      text('--config <file>', "count with the settings of a proxy's config"),
      list('--omit <paths>', 'count with these fields left out'),
      flags.fold(),
      ...flags.readerFlags(),
      whole('--fail-over <n>', 'exit with 1 if any result stays over this many tokens', 0, 4000),
      flags.template(),
      flag('--json', 'print the figures as JSON'),
      text('--report <file>', 'also write a report: .html or .md'),
      flags.force(),
      ...flags.inputFlags(),
    ],
    examples: [
      'toonsmith compare issues.json',
      'toonsmith compare --conversations ~/.claude/projects',
      'toonsmith compare captured/ --price 2.5 --report tokens.html',
    ],
    load: async () => (await import('../commands/compare.js')).compareFiles,
  },
  {
    name: 'pack',
    operands: '[file...]',
    summary: 'write a result for a model, within a token budget',
    options: () => [
      ...flags.packFlags(),
      flag('--json', 'print the text with its tokens and omissions as JSON'),
      text('-o, --output <file>', 'write to a file'),
      flags.force(),
      ...flags.inputFlags(),
    ],
    examples: [
      'toonsmith pack issues.json --summary auto --fields id,state,title',
      'toonsmith pack issues.json --max-tokens 2000 --offset 20',
      'toonsmith pack build.log --search timeout',
    ],
    load: async () => (await import('../commands/pack.js')).packFile,
  },
  {
    name: 'run',
    operands: '<command...>',
    summary: 'run a program, without a shell or a sandbox, and pack what it prints',
    options: () => [
      duration('--timeout <time>', 'end the program and all it started after this long: 30, 500ms, 2m'),
      whole('--max-chars <n>', "the most characters in all, to stay within an agent's own limit", 500, 9500),
      whole('--max-output <bytes>', 'the most to keep of each stream (default 16777216)', 2, 1_000_000),
      flag('--no-save', 'do not save the whole output in the cache folder when it is cut'),
      text('--cwd <folder>', 'where to run it'),
      ...flags.packFlags(),
    ],
    examples: ['toonsmith run -- npm ls --json', 'toonsmith run --max-tokens 1000 --timeout 60 -- make test'],
    load: async () => (await import('../commands/run.js')).run,
  },
  {
    name: 'proxy',
    operands: '<command...>',
    summary: "wrap a stdio MCP server, and re-encode its tools' results",
    options: () => [
      flag('--text-only', 'drop structuredContent and outputSchema (default for Claude Code)'),
      flag('--no-text-only', 'keep them for every client'),
      text('--config <file>', 'settings for each tool, as JSON or YAML'),
      whole('--max-tokens <n>', 'a budget for each result; adds a tool that fetches the rest', 100, 4000),
      list('--omit <paths>', 'leave these fields out of every result'),
      flags.fold(),
      ...flags.readerFlags(),
      flags.jqTimeout(),
      flag('--brief-tools', 'shorten tool definitions; adds a tool that gives them in full'),
      flags.noLegend(),
      text('--log <file>', 'record each call as JSONL, for audit'),
      text('--capture <folder>', 'save JSON results, for compare'),
      flag('--observe', 'change nothing, and log what would have been saved'),
      flags.tokenizer(),
    ],
    examples: [
      'toonsmith proxy --max-tokens 4000 -- npx @modelcontextprotocol/server-memory',
      'toonsmith proxy --observe --log calls.jsonl -- node server.js',
    ],
    load: async () => (await import('../commands/proxy.js')).proxy,
  },
  {
    name: 'hook',
    operands: '',
    summary: "read an event of Claude Code, and print a cheaper spelling of the tool's output",
    options: () => [
      whole('--max-tokens <n>', 'a budget for each result; what it cuts is saved in the cache folder', 100, 4000),
      flag('--no-save', 'do not save the whole output when it is cut'),
      flag('--no-fold', 'leave plain text as it is, unless it is over budget'),
      ...flags.readerFlags(),
      flags.noLegend(),
      text('--log <file>', 'record each call as JSONL, for audit'),
      flags.tokenizer(),
    ],
    examples: ['toonsmith hook < event.json', 'toonsmith hook --max-tokens 4000 --log calls.jsonl < event.json'],
    load: async () => (await import('../commands/hook.js')).hook,
  },
  {
    name: 'lint',
    operands: '[file...]',
    summary: 'review tool definitions in a file, or those of a stdio server named after --',
    options: () => [
      list('--disable <rules>', 'rules to turn off'),
      choice('--fail-on <severity>', 'the least severity that fails (default note)', ['note', 'warning', 'error']),
      flag('--json', 'print the report as JSON'),
      duration('--timeout <time>', 'how long to wait for a server (default 30)'),
      flags.tokenizer(),
    ],
    examples: ['toonsmith lint openapi.yaml', 'toonsmith lint --disable missing-intent -- node server.js'],
    load: async () => (await import('../commands/lint.js')).lint,
  },
  {
    name: 'audit',
    operands: '[file...]',
    summary: 'say what the proxy or the hook saved, where the rest is, and which calls failed',
    options: () => [
      text('--config <file>', "replay the failed calls against this config's rules; no tool is called"),
      flag('--json', 'print the report as JSON'),
    ],
    examples: ['toonsmith audit logs/*.jsonl', 'toonsmith audit calls.jsonl --config proxy.json'],
    load: async () => (await import('../commands/audit.js')).audit,
  },
  {
    name: 'complete',
    operands: '<shell...>',
    summary: 'print the script that completes these commands in bash or zsh',
    options: () => [],
    examples: ['toonsmith complete bash', 'toonsmith complete zsh'],
    load: async () => (await import('./complete.js')).complete,
  },
]
