import { forEachChild, parse, type Redirection, type Command as SimpleCommand, type SyntaxNode } from 'unbash'
import { badOption } from '../../errors/bad-option.js'
import type { Origin } from '../../present/output.js'
import { mayPrintFile, mixedFrom, pathsInCode, type ShowsFile } from './origin.js'
import { type Intake, originOfProgram, programOf } from './programs.js'
import { isShell, wrappedBy } from './wrappers.js'

/** A shell script, or a program and its arguments. */
export type Command = string | string[]

const NO_INPUT: Intake = { origin: undefined, isPiped: false }
/** Scripts and wrappers inside each other, beyond which a command is given up on. */
const DEEPEST = 8
const STILL_SHOWN = /^\/dev\/(?:stdout|stderr|tty|fd\/\d)$/
/** How an agent asks for one command's exact output. */
const RAW = /^TOONSMITH_RAW=(["']?)1\1$/
const ECHOES = /^(?:echo|printf|print)$/

/** Judges output by the command that printed it. */
export function originOfCommand(command: Command, output: string, showsFile?: ShowsFile): Origin | undefined {
  const reader = new CommandReader()
  const origin = typeof command === 'string' ? reader.ofScript(command, NO_INPUT) : reader.ofWords(command, NO_INPUT)
  if (reader.asksForRaw) return 'raw'
  if (origin !== undefined) return origin
  // Any other program may print a file that it is given, or that its own code names.
  const isShown = ({ word, folder }: Mention): boolean =>
    showsFile ? pathsInCode(word).some((path) => showsFile(output, within(folder, path))) : mayPrintFile(word)
  return reader.mentions.some(isShown) ? 'file' : undefined
}

/** One program that a command runs. Its words are as they are written, so `$HOME` is not expanded. */
export interface ProgramCall {
  /** In lower case, and without its folder. */
  program: string
  args: string[]
}

/**
 * The programs that a shell command may run, also behind `sudo`, `xargs`, `sh -c` or `$(…)`, and the files that it
 * redirects output to. `undefined` if it cannot be parsed. It sees only what is written, so it is no sandbox.
 *
 * @example
 * programsIn('ls | sudo tee a > b') // { programs: [ls, sudo, tee], writes: ['b'] }
 */
export function programsIn(command: string): { programs: ProgramCall[]; writes: string[] } | undefined {
  if (typeof command !== 'string') throw badOption('command', command, 'a string', "programsIn('ls | wc -l')")
  const reader = new CommandReader()
  reader.ofScript(command, NO_INPUT)
  return reader.hasGivenUp ? undefined : { programs: reader.programs, writes: reader.writes }
}

/** Whether a text is a script that a shell would accept. */
export function isShellScript(text: string): boolean {
  return !parse(text).errors?.length
}

/** An argument, and the folder that the script had moved to by then. */
interface Mention {
  word: string
  folder: string
}

const within = (folder: string, path: string): string =>
  folder === '' || /^(?:[/\\]|[A-Za-z]:)/.test(path) ? path : `${folder}/${path}`

/** Follows what flows through a script to its output. Each method returns the origin of what its part prints. */
class CommandReader {
  readonly mentions: Mention[] = []
  readonly programs: ProgramCall[] = []
  readonly writes: string[] = []
  hasGivenUp = false
  asksForRaw = false
  private folder = ''
  private depth = 0
  /** Of the output that the script has put into variables, any of which it may echo later. */
  private remembered: Origin | undefined

  ofScript(script: string, intake: Intake): Origin | undefined {
    return this.ofNode(parse(script), intake)
  }

  ofWords(words: string[], intake: Intake): Origin | undefined {
    if (words.length === 0) return undefined
    if (this.depth === DEEPEST) return this.giveUp()
    const program = programOf(words[0])
    const args = words.slice(1)
    this.programs.push({ program, args })
    if (program === 'cd' || program === 'pushd') this.folder = within(this.folder, args.at(-1) ?? '')
    // A shell runs the script that it is given, and does not show it.
    else if (!isShell(program)) for (const word of args) this.mentions.push({ word, folder: this.folder })
    this.depth++
    const inner = wrappedBy(words).map((each) =>
      'script' in each ? this.ofScript(each.script, intake) : this.ofWords(each.words, each.isFed ? NO_INPUT : intake),
    )
    this.depth--
    return mixedFrom([...inner, originOfProgram(program, args, intake)])
  }

  private ofNode(node: SyntaxNode, intake: Intake): Origin | undefined {
    if (node.type === 'Script' && node.errors?.length) return this.giveUp()
    if (node.type === 'Command') return this.redirected(node.redirects, intake, (own) => this.ofCommand(node, own))
    if (node.type === 'Redirected')
      return this.redirected(node.redirects, intake, (own) => this.ofNode(node.command, own))
    if (node.type === 'Pipeline')
      return node.commands.reduce<Intake>(
        (piped, each) => ({ origin: this.ofNode(each, piped), isPiped: true }),
        intake,
      ).origin
    // What a loop runs over is not printed, unless its body echoes it.
    if (node.type === 'For') {
      for (const word of node.wordlist ?? []) this.remember(this.ofNode(word, NO_INPUT))
      return this.ofNode(node.body, intake)
    }
    const origins: (Origin | undefined)[] = []
    forEachChild(node, (child) => void origins.push(this.ofNode(child, intake)))
    return mixedFrom(origins)
  }

  private ofCommand({ name, args, prefix, redirects }: SimpleCommand, intake: Intake): Origin | undefined {
    const expanded = mixedFrom(
      [...prefix, ...args].map((each) => ('operator' in each ? undefined : this.ofNode(each, NO_INPUT))),
    )
    const assignments = /^(?:env|export)$/.test(name?.value ?? '') ? [...prefix, ...args] : prefix
    this.asksForRaw ||= assignments.some((each) => 'text' in each && RAW.test(each.text))
    if (name === undefined) {
      this.remember(expanded)
      // `$(< file)`
      return redirects.length > 0 ? intake.origin : undefined
    }
    this.ofNode(name, NO_INPUT)
    const program = programOf(name.value)
    const words = [name.value, ...args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text))]
    if (/^(?:read|mapfile|readarray)$/.test(program)) this.remember(intake.origin)
    if (/^(?:export|local|declare)$/.test(program)) this.remember(expanded)
    if (ECHOES.test(program)) this.programs.push({ program, args: words.slice(1) })
    if (ECHOES.test(program))
      return mixedFrom([expanded, args.some(({ text }) => /\$[{\w]/.test(text)) ? this.remembered : undefined])
    const bodies = redirects.flatMap((each) => (each.type === 'HereDoc' ? each.body.text : []))
    if (isShell(program) && bodies.length > 0)
      return mixedFrom(bodies.map((body) => this.ofWords(['eval', body], NO_INPUT)))
    if (program !== 'cat') for (const word of bodies) this.mentions.push({ word, folder: this.folder })
    return this.ofWords(words, intake)
  }

  private redirected(
    redirects: readonly Redirection[],
    intake: Intake,
    ofBody: (intake: Intake) => Origin | undefined,
  ): Origin | undefined {
    const input = redirects.findLast(({ operator }) => /^<(?:<[-<]?)?$/.test(operator))
    const piped =
      input && ({ origin: input.type === 'Redirect' ? 'file' : this.ofNode(input, NO_INPUT), isPiped: true } as const)
    for (const each of redirects) {
      if (each !== input || each.type === 'Redirect') this.ofNode(each, NO_INPUT)
      if (each.type === 'Redirect' && each.target && (opensForWriting(each) || each.operator === '<>'))
        this.writes.push(each.target.value)
    }
    const mentioned = this.mentions.length
    const origin = ofBody(piped ?? intake)
    if (!redirects.some(hidesOutput)) return origin
    this.mentions.length = mentioned
    return undefined
  }

  /** What cannot be parsed may do anything. */
  private giveUp(): Origin {
    this.hasGivenUp = true
    return 'file'
  }

  private remember(origin: Origin | undefined): void {
    this.remembered = mixedFrom([this.remembered, origin])
  }
}

/** `>&` before anything but a descriptor is `&>`. */
const opensForWriting = ({ operator, target }: Extract<Redirection, { type: 'Redirect' }>): boolean =>
  /^&?>[>|]?$/.test(operator) || (operator === '>&' && !/^(?:\d+-?|-)$/.test(target?.value ?? '-'))

/** `> out.json`, but not `2> errors` or `> /dev/stderr`. */
function hidesOutput(redirect: Redirection): boolean {
  if (redirect.type !== 'Redirect' || !opensForWriting(redirect)) return false
  const { descriptor, target } = redirect
  const isOfOutput = descriptor === undefined || (descriptor.type === 'FileDescriptor' && descriptor.value === 1)
  return isOfOutput && !STILL_SHOWN.test(target?.value ?? '') && !target?.text.startsWith('>(')
}
