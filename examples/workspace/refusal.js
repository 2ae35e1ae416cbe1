import { programsIn } from 'toonsmith/tools'

/** The shell's own words, which change no file and start no program. */
const HARMLESS = ['cd', 'pwd', 'echo', 'printf', 'test', '[', 'true', 'false', 'wait', 'exit']
/** What is outside the workspace, or may be. */
const REACHES_OUT = /^[/~]|[$`]|(?:^|\/)\.\.(?:\/|$)/
const HARMLESS_DEVICE = /^\/dev\/(?:null|stdout|stderr)$/

/**
 * Why a command may not run, or `undefined` if it may. It reads the command, and runs nothing. A program on the list
 * can still do all that it is able to.
 * @param {string} command
 * @param {string[]} allowed
 * @returns {string | undefined}
 */
export function refusalOf(command, allowed) {
  const read = programsIn(command)
  if (read === undefined) return 'it cannot be parsed'
  const other = read.programs.find(({ program }) => ![...HARMLESS, ...allowed].includes(program))
  if (other !== undefined) return `${other.program} is not among the allowed programs`
  const leaves = read.programs.some(
    ({ program, args }) => program === 'cd' && (args.length === 0 || args.some((arg) => REACHES_OUT.test(arg))),
  )
  if (leaves) return 'it would leave the workspace'
  const target = read.writes.find((path) => REACHES_OUT.test(path) && !HARMLESS_DEVICE.test(path))
  return target && `it writes to ${target}`
}
