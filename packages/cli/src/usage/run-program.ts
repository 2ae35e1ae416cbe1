import { existsSync } from 'node:fs'
import { Command, CommanderError } from 'commander'
import { closest, distance } from 'fastest-levenshtein'
import manifest from '../../../../package.json' with { type: 'json' }
import { usageError } from '../failure/failures.js'
import { standard } from '../io/standard-streams.js'
import { absorbGuesses, commandLine } from './absorb-guesses.js'
import { COMMANDS, type CommandEntry } from './command-table.js'
import { BadValue, choice } from './flags.js'

const examplesHelp = (examples: string[]): string =>
  `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`
const SEVERAL_FILES = ['check', 'compare']

/** `words` is the command line after its guesses are absorbed, once that is known. */
export function buildProgram(words: string[] = []): Command {
  const program = new Command('toonsmith')
    .description('Hands tool output to language models in fewer tokens, with nothing lost.')
    .usage('[command] [options] [file|-]')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: () => {}, writeOut: (text) => standard('stdout').write(text) })
  for (const entry of COMMANDS) {
    const command = program.command(entry.name).description(entry.summary).argument(entry.operands)
    if (entry.operands === '[file...]' && !SEVERAL_FILES.includes(entry.name)) command.usage('[options] [file|-]')
    for (const option of [
      ...entry.options(),
      choice('--error-format <format>', 'how a failure is printed', ['text', 'json']),
    ])
      command.addOption(option)
    command.addHelpText('after', examplesHelp(entry.examples))
    command.action((operands: string[], flags: object) => runCommand(entry, command, operands, flags, words))
  }
  const convertFlags = (): string =>
    program.commands[0]
      .helpInformation()
      .replace(/^.*?\nOptions:/s, '\nOptions of convert:')
      .trimEnd()
  return program.addHelpText(
    'after',
    () => `${convertFlags()}\n${examplesHelp([...COMMANDS[0].examples, 'toonsmith pack --help'])}`,
  )
}

export async function runProgram(given: string[]): Promise<void> {
  const words: string[] = []
  const program = buildProgram(words)
  words.push(...absorbGuesses(given.length === 0 && process.stdin.isTTY ? ['--help'] : given, program))
  try {
    await program.parseAsync(words, { from: 'user' })
  } catch (error) {
    if (error instanceof BadValue) throw explainValue(error, words)
    if (!(error instanceof CommanderError)) throw error
    if (error.exitCode !== 0) throw explainParse(error, words)
  }
}

async function runCommand(
  entry: CommandEntry,
  command: Command,
  operands: string[],
  flags: object,
  words: string[],
): Promise<void> {
  const takesFiles = entry.operands === '[file...]' && !(entry.name === 'lint' && words.includes('--'))
  if (takesFiles && operands.length === 0 && process.stdin.isTTY) command.help()
  if (takesFiles) checkFiles(entry.name, operands, words)
  const action = await entry.load()
  await action(operands, { ...flags, afterDashes: !takesFiles } as never)
}

function checkFiles(name: string, operands: string[], words: string[]): void {
  const [first, second] = operands
  const meant =
    name === 'convert' && first && !existsSync(first)
      ? closest(first, [...COMMANDS.map((each) => each.name), 'encode', 'decode'])
      : ''
  if (meant && distance(first, meant) <= Math.min(2, first.length - 2)) {
    const hint = `Try: ${commandLine([meant, ...words.slice(1).filter((word) => word !== first)])}`
    throw usageError(
      `${JSON.stringify(first)} is neither a file nor a command`,
      'a file, or one of the commands in toonsmith --help',
      hint,
    )
  }
  if (second === undefined || SEVERAL_FILES.includes(name)) return
  const asOutput = operands.length === 2 && (name === 'convert' || name === 'pack')
  const corrected = words.flatMap((word, at) =>
    at < words.lastIndexOf(second) || !operands.includes(word) ? [word] : asOutput ? ['-o', word] : [],
  )
  const problem = `${name} takes one file, and ${JSON.stringify(second)} is a second${asOutput ? ', which could be an input or the output' : ''}`
  throw usageError(
    problem,
    asOutput ? 'one input, and -o before an output' : 'one input',
    `Try: ${commandLine(corrected)}`,
  )
}

function explainValue({ flag, given, expected, examples }: BadValue, words: string[]): Error {
  const better = closest(given.toLowerCase(), examples)
  const corrected = words.map((word, at) =>
    word === `${flag}=${given}` ? `${flag}=${better}` : word === given && words[at - 1] === flag ? better : word,
  )
  return usageError(`${flag} cannot be ${JSON.stringify(given)}`, expected, `Try: ${commandLine(corrected)}`)
}

function explainParse({ message }: CommanderError, words: string[]): Error {
  const entry = COMMANDS.find(({ name }) => name === words[0]) ?? COMMANDS[0]
  const [problem] = message.replace(/^error: /, '').split('\n')
  const unknown = /^unknown option '(.*)'/.exec(problem)?.[1]
  const suggested = /Did you mean (?:one of )?(--[\w-]+)/.exec(message)?.[1]
  const corrected = words.flatMap((word) =>
    word !== unknown ? [word] : suggested ? [word.replace(/^[^=]*/, suggested)] : [],
  )
  const hint = unknown === undefined ? `For example: ${entry.examples[0]}` : `Try: ${commandLine(corrected)}`
  return usageError(
    problem[0].toUpperCase() + problem.slice(1),
    `the flags and arguments of "toonsmith ${entry.name} --help"`,
    hint,
  )
}
