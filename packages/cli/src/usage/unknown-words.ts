import { existsSync } from 'node:fs'
import type { Command } from 'commander'
import { FLAG_ALIASES, LIKELY_COMMANDS } from './guesses.js'
import { Mistake, slipOf } from './mistake.js'

const flagsOf = ({ options }: Command): string[] => options.map(({ long }) => long as string)

/** For the flag at `at`, which the command `words[0]` does not have. */
export function unknownFlag(flag: string, words: string[], at: number, program: Command): Mistake {
  const [name] = words
  const own = flagsOf(program.commands.find((command) => command.name() === name) as Command)
  const expected = `the flags of "toonsmith ${name} --help"`
  const problem = `Unknown option '${flag}'`
  const address = words.map((word) => word.replace(/^--[\w-]+=/, '')).find((word) => /^https?:\/\//.test(word))
  if (address !== undefined && (name === 'proxy' || name === 'lint')) {
    const flags = words.filter((word, index) => index !== at && word !== address)
    return remoteServer(flags, address)
  }
  const spellings = [flag, ...(FLAG_ALIASES.get(flag) ?? []).map(([real]) => real)]
  const owners = program.commands.filter((command) => flagsOf(command).some((each) => spellings.includes(each)))
  if (owners.length > 0) {
    const names = owners.map((command) => command.name())
    // Only these do the same job on the same operands, apart from what the flag asks for.
    const stands = names.filter((other) => [name, other].every((each) => each === 'convert' || each === 'pack'))
    const meant = [...stands.map((other) => [other, ...words.slice(1)]), [names[0], '--help']]
    return new Mistake(`${problem}: it belongs to ${names.join(', ')}`, expected, meant)
  }
  const completions = own.filter((each) => flag.length > 4 && each.startsWith(flag))
  const better = slipOf(flag, own) ?? (completions.length === 1 ? completions[0] : undefined)
  return new Mistake(problem, expected, better ? [words.with(at, words[at].replace(/^[^=]*/, better))] : [])
}

/** We speak to a server over its standard input and output, and another package bridges that to HTTP. */
export function remoteServer(command: string[], address: string): Mistake {
  const meant = [...command.filter((word) => word !== '--'), '--', 'npx', 'mcp-remote', address]
  return new Mistake(`${address} is a remote server`, 'the command of a stdio server, such as a bridge to that one', [
    meant,
  ])
}

/** For a first operand of `convert` that is no file, if it may have been meant as a command. */
export function unknownCommand(operands: string[], words: string[], names: string[]): Mistake | undefined {
  const [first, second] = operands
  if (first === undefined || first === '-' || existsSync(first)) return undefined
  const likely = LIKELY_COMMANDS.get(first.toLowerCase()) ?? slipOf(first, names)
  const wrapsProgram = words.indexOf('--') > words.indexOf(first)
  if (likely === undefined && (second === undefined || !/^[a-z-]+$/i.test(first))) return undefined
  const rest = words.slice(1).toSpliced(words.indexOf(first, 1) - 1, 1)
  const isDataFile = !wrapsProgram && existsSync(second ?? '')
  const command = likely === 'run' && isDataFile ? undefined : (likely ?? (wrapsProgram ? 'run' : undefined))
  const problem = `${JSON.stringify(first)} is neither a file nor a command`
  const meant = [...(command ? [[command, ...rest]] : []), ['--help']]
  return new Mistake(problem, 'a file, or one of the commands in toonsmith --help', meant)
}

/** For a second file where one is taken. A file that exists is never suggested as the output. */
export function secondFile(operands: string[], words: string[]): Mistake {
  const [name] = words
  const [, second] = operands
  const mayBeOutput = operands.length === 2 && (name === 'convert' || name === 'pack') && !existsSync(second)
  const at = words.lastIndexOf(second)
  const alone = words.filter((word, index) => index < at || !operands.includes(word))
  const problem = `${name} takes one file, and ${JSON.stringify(second)} is a second`
  return mayBeOutput
    ? new Mistake(`${problem}, which could be the output`, 'one input, and -o before an output', [
        words.toSpliced(at, 0, '-o'),
      ])
    : new Mistake(problem, 'one input; run it once for each', [alone])
}
