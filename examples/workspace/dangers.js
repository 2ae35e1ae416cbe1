import { programsIn } from 'toonsmith/tools'

const HARMS_THE_MACHINE = /^(?:sudo|su|doas|shutdown|reboot|halt|poweroff|mkfs(?:\..*)?|mkswap|fdisk|parted|wipefs)$/
const CHANGES_FILES = /^(?:rm|rmdir|shred|chmod|chown|chgrp|truncate)$/
const SHELL = /^(?:ba|z|da|k)?sh$/
/** The whole workspace, or anything that is or may be outside it. */
const REACHES_FAR = /^[/~]|[$`]|(?:^|\/)\.\.(?:\/|$)|^(?:\.\/?)?\*?$|^\.git\/?$/
const HARMLESS_DEVICE = /^\/dev\/(?:null|stdout|stderr)$/

/**
 * Why a command is plainly dangerous, or `undefined` if it is not. It reads the command, and runs nothing. A script or
 * a program can still do anything, so this only catches mistakes.
 * @param {string} command
 * @returns {string | undefined}
 */
export function dangerIn(command) {
  const read = programsIn(command)
  if (read === undefined) return 'it cannot be parsed'
  const target = read.writes.find((path) => REACHES_FAR.test(path) && !HARMLESS_DEVICE.test(path))
  if (target !== undefined) return `it writes to ${target}`
  const names = read.programs.map(({ program }) => program)
  const downloads = names.includes('curl') || names.includes('wget')
  const wanders = read.programs.some(
    ({ program, args }) => program === 'cd' && (args.length === 0 || /^[/~$]|\.\./.test(args[0])),
  )
  for (const { program, args } of read.programs) {
    const operands = args.filter((arg) => !arg.startsWith('-'))
    const far = operands.find((operand) => REACHES_FAR.test(operand))
    if (/[$`]/.test(program)) return 'the name of its program is only known when it runs'
    if (HARMS_THE_MACHINE.test(program)) return `${program} acts on the whole machine`
    if (CHANGES_FILES.test(program) && (far !== undefined || wanders))
      return `${program} would reach ${far ?? 'outside the workspace'}`
    if (program === 'find' && args.some((arg) => /^(?:-delete|rm)$/.test(arg)) && /^[/~$]|\.\./.test(args[0]))
      return `find would delete in ${args[0]}`
    if (program === 'dd' && args.some((arg) => /^of=[/~]/.test(arg))) return 'dd would write outside the workspace'
    if (program === 'git' && args.includes('push') && args.some((arg) => /^(?:-f|--force)$/.test(arg)))
      return 'it would overwrite history'
    if (SHELL.test(program) && downloads && !operands.some((operand) => operand.endsWith('.sh')))
      return 'it runs what it downloads'
    if (program === ':' && names.filter((name) => name === ':').length > 2)
      return 'it would start processes without end'
  }
  return undefined
}
