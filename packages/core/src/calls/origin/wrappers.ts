import { programOf } from './programs.js'

/** Programs that run another, with the number of operands that stand before its name. */
const WRAPPERS = new Map<string, number>([
  ...[
    ...'sudo doas env nice ionice nohup setsid stdbuf time command builtin exec busybox strace watch wsl'.split(' '),
    ...'xargs parallel npx pnpx bunx uvx node'.split(' '),
  ].map((name) => [name, 0] as const),
  ...'timeout ssh chroot flock taskset'.split(' ').map((name) => [name, 1] as const),
])

/** The same for a program's subcommand: `docker exec CONTAINER cat`, `uv run cat`. */
const WRAPPING_SUBCOMMANDS: [programs: RegExp, subcommand: RegExp, operands: number][] = [
  [/^(?:docker|docker-compose|podman|nerdctl|kubectl|oc|lxc|incus)$/, /^(?:exec|run)$/, 1],
  [/^(?:uv|poetry|pipenv|conda|npm|pnpm|yarn|bundle|adb)$/, /^(?:run|exec|shell)$/, 0],
  [/^(?:find|fd|fdfind)$/, /^(?:-exec|-execdir|-ok|-x|-X|--exec|--exec-batch)$/, 0],
]

/** These give the program that they run operands that the command does not show. */
const FEEDERS = /^(?:xargs|parallel|find|fd|fdfind)$/
/** These hand their words to a shell, as one script. */
const TAKES_A_SCRIPT = /^(?:ssh|watch|parallel|adb)$/
const SHELLS = /^(?:(?:ba|z|da|k|a|fi)?sh|pwsh|powershell|cmd|su)$/
const SCRIPT_FLAG = /^(?:-[a-z]*c|\/c|-command)$/i
/** No wrapper has so many options that the program could be in more places than this. */
const MOST_GUESSES = 4

export const isShell = (program: string): boolean => SHELLS.test(program)

/** What a program runs in its turn: a script for a shell, or the words of another program. */
export type Wrapped = { script: string } | { words: string[]; isFed: boolean }

export function wrappedBy([name, ...args]: string[]): Wrapped[] {
  const program = programOf(name)
  if (program === 'eval') return [{ script: args.join(' ') }]
  if (isShell(program)) {
    const flag = args.findIndex((arg) => SCRIPT_FLAG.test(arg))
    const isOwn = flag >= 0 && (program === 'su' || args.slice(0, flag).every((arg) => /^[-+/]|^\w+$/.test(arg)))
    // Only the shells of Windows take more than one word.
    const script = args.slice(flag + 1, /^(?:cmd|pwsh|powershell)$/.test(program) ? undefined : flag + 2).join(' ')
    return isOwn ? [{ script }] : []
  }
  return innerCommands(program, args).map((words) =>
    TAKES_A_SCRIPT.test(program) && /\s/.test(words[0])
      ? { script: words.join(' ') }
      : { words, isFed: FEEDERS.test(program) },
  )
}

function innerCommands(program: string, args: string[]): string[][] {
  const operands = WRAPPERS.get(program)
  if (operands !== undefined) return commandsAfter(args, operands)
  return WRAPPING_SUBCOMMANDS.flatMap(([programs, subcommand, before]) => {
    const at = programs.test(program) ? args.findIndex((arg) => subcommand.test(arg)) : -1
    if (at < 0) return []
    const dashes = before > 0 ? args.indexOf('--', at) : -1
    return dashes < 0 ? commandsAfter(args.slice(at + 1), before) : commandsAfter(args.slice(dashes + 1), 0)
  })
}

/**
 * The commands that may follow a wrapper's options and operands. Nothing says whether an option takes a value, so a
 * word after one is tried both ways: in `sudo -u bob cat a`, the program is `bob` or `cat`.
 */
function commandsAfter(args: string[], operands: number): string[][] {
  const commands: string[][] = []
  let [fewest, most] = [0, 0]
  for (const [at, arg] of args.entries()) {
    if (fewest > operands || commands.length === MOST_GUESSES) break
    if (arg.startsWith('-') || /^\w+=/.test(arg)) continue
    if (most >= operands) commands.push(args.slice(at))
    const mayBeValue = /^(?:-[a-zA-Z]+|--[\w-]+)$/.test(args[at - 1] ?? '')
    most++
    if (!mayBeValue) fewest++
  }
  return commands
}
