import { existsSync } from 'node:fs'
import { Command, CommanderError } from 'commander'
import { commandLine } from 'toonsmith/private'
import manifest from '../../../../package.json' with { type: 'json' }
import type { ConvertFlags } from '../convert/convert-flags.js'
import { settleFlags } from '../convert/convert-flags.js'
import { usageError } from '../failure/failures.js'
import { checkOutput, isSameFile } from '../io/output.js'
import { isTerminalInput, standard } from '../system/standard-streams.js'
import { absorbGuesses } from './absorb-guesses.js'
import { COMMANDS, type CommandEntry } from './command-table.js'
import { BadValue, choice } from './flags.js'
import { COMMAND_ALIASES } from './guesses.js'
import { Mistake, slipOf } from './mistake.js'
import { remoteServer, secondFile, unknownCommand } from './unknown-words.js'

const examplesHelp = (examples: string[]): string =>
  `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`
const SEVERAL_FILES = ['check', 'compare', 'audit']

/** A command line that has been understood. */
interface Invocation {
  entry: CommandEntry
  operands: string[]
  flags: ConvertFlags & { afterDashes: boolean }
}

type OnCommand = (entry: CommandEntry, command: Command, operands: string[], flags: object) => void

export function buildProgram(onCommand?: OnCommand, isQuiet = false): Command {
  const program = new Command('toonsmith')
    .description('Hands tool output to language models in fewer tokens, with nothing lost.')
    .usage('[command] [options] [file|-]')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: () => {}, writeOut: (text) => isQuiet || standard('stdout').write(text) })
  for (const entry of COMMANDS) {
    const command = program.command(entry.name).description(entry.summary)
    if (entry.operands !== '') command.argument(entry.operands)
    if (entry.operands === '[file...]' && !SEVERAL_FILES.includes(entry.name)) command.usage('[options] [file|-]')
    for (const option of [
      ...entry.options(),
      choice('--error-format <format>', 'how a failure is printed', ['text', 'json']),
    ])
      command.addOption(option)
    command.addHelpText('after', examplesHelp(entry.examples))
    command.action(() => onCommand?.(entry, command, command.processedArgs[0] ?? [], givenTo(command)))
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

/** Commander would give `true` for each `--no-` flag that is absent, and so overrule a default. */
function givenTo(command: Command): object {
  return Object.fromEntries(
    Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) !== 'default'),
  )
}

export async function runProgram(given: string[]): Promise<void> {
  let invocation: Invocation | undefined
  try {
    invocation = understand(given.length === 0 && isTerminalInput() ? ['--help'] : given)
  } catch (error) {
    throw error instanceof Mistake ? explain(error, given) : error
  }
  if (invocation === undefined) return
  const action = await invocation.entry.load()
  await action(invocation.operands, invocation.flags as never)
}

/** `undefined` if the line asks only for help or the version, which is then printed unless `isQuiet`. */
function understand(given: string[], isQuiet = false): Invocation | undefined {
  let invocation: Invocation | undefined
  const program = buildProgram((entry, command, operands, flags) => {
    const takesFiles = entry.operands === '[file...]' && !(entry.name === 'lint' && words.includes('--'))
    if (takesFiles && operands.length === 0 && isTerminalInput()) command.help()
    checkOperands(operands, words, takesFiles)
    invocation = { entry, operands, flags: { ...flags, afterDashes: !takesFiles } }
  }, isQuiet)
  const words = absorbGuesses(given, program)
  try {
    program.parse(words, { from: 'user' })
  } catch (error) {
    if (error instanceof BadValue) throw badValue(error, words)
    if (!(error instanceof CommanderError)) throw error
    if (error.exitCode !== 0) throw badSyntax(error, words)
  }
  return invocation
}

function checkOperands(operands: string[], words: string[], takesFiles: boolean): void {
  const [name] = words
  const [first = ''] = operands
  if ((name === 'proxy' || name === 'lint') && /^https?:\/\//.test(first)) {
    throw remoteServer(
      words.filter((word) => word !== first),
      first,
    )
  }
  if (!takesFiles) return
  const names = [...COMMANDS.map((each) => each.name), ...COMMAND_ALIASES.keys()]
  const mistake = name === 'convert' ? unknownCommand(operands, words, names) : undefined
  if (mistake) throw mistake
  if (operands.length > 1 && !SEVERAL_FILES.includes(name)) throw secondFile(operands, words)
}

function explain({ problem, expected, meant, otherwise }: Mistake, given: string[]): Error {
  const name = COMMANDS.find((entry) => entry.name === given.find((word) => !word.startsWith('-')))?.name
  const correction = meant.find(wouldRun)
  const help = `Try: ${commandLine(name ? [name, '--help'] : ['--help'])}`
  return usageError(problem, expected, correction ? `Try: ${commandLine(correction)}` : (otherwise ?? help))
}

/** Whether a command line would get as far as its work, and replace no input. */
function wouldRun(words: string[]): boolean {
  try {
    const invocation = understand(words, true)
    if (invocation === undefined) return true
    const { entry, operands, flags } = invocation
    const files = flags.afterDashes ? [] : operands.filter((path) => path !== '-')
    if (entry.name === 'convert') settleFlags(files[0], flags)
    checkOutput(flags)
    return files.every((path) => existsSync(path) && !isSameFile(path, flags.output))
  } catch {
    return false
  }
}

function badValue({ flag, given, expected, examples }: BadValue, words: string[]): Mistake {
  const better = /^\d/.test(examples[0]) ? undefined : slipOf(given.toLowerCase(), examples)
  const corrected = words.map((word, at) =>
    word === `${flag}=${given}` ? `${flag}=${better}` : word === given && words[at - 1] === flag ? `${better}` : word,
  )
  const problem = `${flag} cannot be ${JSON.stringify(given)}`
  return new Mistake(problem, expected, better ? [corrected] : [], `For example: ${flag} ${examples[0]}`)
}

function badSyntax({ message }: CommanderError, words: string[]): Mistake {
  const { name } = COMMANDS.find((entry) => entry.name === words[0]) ?? COMMANDS[0]
  const [problem] = message.replace(/^error: /, '').split('\n')
  return new Mistake(
    problem[0].toUpperCase() + problem.slice(1),
    `the flags and arguments of "toonsmith ${name} --help"`,
    [],
  )
}
