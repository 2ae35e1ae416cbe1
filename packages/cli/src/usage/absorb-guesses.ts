import { existsSync } from 'node:fs'
import type { Command, Option } from 'commander'
import { choiceNamed, TARGETS } from '../io/format-names.js'
import { COMMAND_ALIASES, FLAG_ALIASES, IGNORED_FLAGS, UNCLEAR_FLAGS } from './guesses.js'
import { Mistake } from './mistake.js'
import { unknownFlag } from './unknown-words.js'

const TWO_VALUES = new Set(['--arg', '--argjson'])

const kebab = (flag: string): string =>
  flag.startsWith('--')
    ? flag
        .replace(/([a-z])([A-Z])/g, '$1-$2')
        .replaceAll('_', '-')
        .toLowerCase()
    : flag

/** Rewrites a command line into the one that it clearly means, with the command's name first. */
export function absorbGuesses(given: string[], program: Command): string[] {
  const words = withCommandFirst(given, program)
  const command = program.commands.find((each) => each.name() === words[0])
  if (command === undefined) return words
  const optionNamed = (flag: string): Option | undefined =>
    command.options.find(({ long, short }) => flag === long || flag === short)
  const wrapsProgram = command.registeredArguments[0]?.name() === 'command'
  const result = [words[0]]
  for (let at = 1; at < words.length; at++) {
    const word = words[at]
    const isFlag = /^--?[a-z]/i.test(word)
    if (word === '--' || (wrapsProgram && !isFlag))
      return [...result, '--', ...words.slice(word === '--' ? at + 1 : at)]
    const [, name, attached] = /^([^=]*)(?:=(.*))?$/s.exec(word) as RegExpExecArray
    const flag = kebab(name)
    const refuse = (problem: string, expected: string, instead: string[], used = 1): Error =>
      new Mistake(problem, expected, [[...result, ...instead, ...words.slice(at + used)]])
    const meaningOf = (key: string): string[] | undefined =>
      FLAG_ALIASES.get(key)?.find(([real]) => real === undefined || optionNamed(real))
    const meaning = optionNamed(flag) ? [flag] : meaningOf(flag)
    const value = attached ?? words[at + 1]
    const withValue = meaning ? undefined : meaningOf(`${flag}=${value?.toLowerCase()}`)

    if (!isFlag) result.push(word)
    else if (withValue) {
      result.push(...withValue)
      if (attached === undefined) at++
    } else if (meaning) {
      const option = meaning.length === 1 ? optionNamed(meaning[0]) : undefined
      if (
        option?.long === '--output' &&
        optionNamed('--to') &&
        /^\w+$/.test(value ?? '') &&
        choiceNamed(value, TARGETS)
      ) {
        const problem = `"${name} ${value}" could mean the format or a file named ${value}`
        throw refuse(
          problem,
          `--to ${value} for the format, or -o ./${value} for the file`,
          ['--to', value],
          attached === undefined ? 2 : 1,
        )
      }
      // Commander has no flag of two values, so each becomes a flag of its own.
      if (attached === undefined && TWO_VALUES.has(option?.long ?? '') && at + 2 < words.length)
        result.push(`${flag}=${words[++at]}`, `${flag}=${words[++at]}`)
      else if (attached !== undefined) result.push(option ? `${option.long}=${attached}` : attached)
      else result.push(...meaning, ...(option?.required && value !== undefined ? [words[++at]] : []))
    } else if (IGNORED_FLAGS.test(attached === undefined ? flag : `${flag}=${attached.toLowerCase()}`)) {
      if (/^--colou?r$/.test(word) && /^(?:never|auto|always)$/.test(value)) at++
    } else {
      const unclear = words[0] === 'convert' ? UNCLEAR_FLAGS.get(flag) : undefined
      const likely = flag === '-f' && !choiceNamed(value ?? '', TARGETS) ? ['--force'] : unclear?.likely
      if (unclear && likely) throw refuse(`"${name}" ${unclear.doubt}`, 'a flag with one meaning', likely)
      if (!/^(?:--help|--version|-[^-].*)$/.test(flag))
        throw unknownFlag(flag, [...result, ...words.slice(at)], result.length, program)
      result.push(flag)
    }
  }
  return result
}

function withCommandFirst(words: string[], program: Command): string[] {
  // Flags that suit every command may come before its name.
  let at = 0
  while (at < words.length && (IGNORED_FLAGS.test(kebab(words[at])) || /^--error[-_]?format/i.test(words[at]))) {
    at += /format$/i.test(words[at]) ? 2 : 1
  }
  const name = words[at]?.toLowerCase() ?? ''
  const isCommand = program.commands.some((command) => command.name() === name)
  const alias = existsSync(words[at] ?? '') ? undefined : COMMAND_ALIASES.get(name)
  if (/^(?:help|--help|-h|--version|-v)$/.test(name))
    return [name === '-v' ? '--version' : name, ...words.slice(at + 1)]
  const command = isCommand ? [name] : alias
  return command ? [...command, ...words.slice(0, at), ...words.slice(at + 1)] : ['convert', ...words]
}
