import type { Value, ValueObject } from '../../value/value.js'
import { wordsOf } from '../../value/words.js'
import type { Command, Pipeline } from './split-script.js'
import { splitScript } from './split-script.js'

/**
 * Where output came from, if that settles how it may be written. An agent quotes a file in its next edit, so a file
 * stays verbatim, as does whatever the caller asked to have `raw`. A search's matches are lines of files: never data.
 */
export type Origin = 'file' | 'search' | 'raw'

/** Whether `output` shows the file that a word of a command names. Only a host with a file system can tell. */
export type ShowsFile = (output: string, word: string) => boolean

/** What a command or a call can tell of the output that it gave. */
export type Witness = (output: string, showsFile?: ShowsFile) => Origin | undefined

const OUR_COMMAND = /(?:^|[\s/;&|(])toonsmith(?:\.cjs)?\s+(?:run|pack|convert|-)/

export function fromCommand(command: Command): Witness {
  if (OUR_COMMAND.test([command].flat().join(' '))) return () => 'raw'
  return (output, showsFile) => originOfCommand(command, showsFile && ((word) => showsFile(output, word)))
}

export function fromCall(tool: string, args: ValueObject): Witness {
  return () => originOfCall(tool, args)
}

/** Programs that print a file's lines. The second kind are also everyday words, so they count only as the program. */
const PRINTERS = /^(?:[zb]?cat|tac|nl|head|tail|g?sed|[gmn]?awk|get-content)$/
const WORDY_PRINTERS = /^(?:less|more|type|cut|fold|expand)$/
/** Programs that pass on the lines that they are given. */
const FILTERS = /^(?:sort|uniq|tee|tr)$/
const SEARCHERS = /^(?:[efz]?grep|rg|ag|ack|findstr|select-string)$/
const SHELLS = /^(?:(?:ba|z|da|k|fi)?sh|pwsh|powershell|cmd)$/
/** A file that holds data: `a.json`, `HEAD:package.json`, `.eslintrc`, `file:///a`. */
const DATA_FILE = /\.(?:json\w?|geojson|ipynb|lock|\w+rc|ya?ml|xml|[ct]sv)$|^file:/i
const WEB_ADDRESS = /^https?:/i

const programOf = (word: string): string =>
  (/[^/\\]*$/.exec(word)?.[0] ?? '').replace(/\.exe$/i, '').replace(/^\w+-\w+$/, (name) => name.toLowerCase())

/**
 * Judges a command's output by the command.
 *
 * @param isShown Whether the output shows the file that a word names. Without a file system to ask, doubt says yes.
 */
export function originOfCommand(
  command: Command,
  isShown: (word: string) => boolean = namesDataFile,
): Origin | undefined {
  const pipelines = pipelinesOf(command)
  const origins = pipelines.map(originOfPipeline)
  if (origins.includes('file')) return 'file'
  if (origins.includes('search')) return 'search'
  // A program's own code may name the file: python -c 'print(open("a.json").read())'
  const words = pipelines.flat(2).flatMap((word) => (WEB_ADDRESS.test(word) ? [] : [word, ...word.split(/["'=]/)]))
  return [...new Set(words)].some(isShown) ? 'file' : undefined
}

/** Each pipeline of a command, those inside `sh -c` included. */
function pipelinesOf(command: Command): Pipeline[] {
  const outer = typeof command === 'string' ? splitScript(command) : [[command]]
  return outer.flatMap((pipeline) => {
    const [words] = pipeline
    const script = words.findIndex(
      (word, at) => /^(?:-\w*c|\/c|-command)$/i.test(word) && words.slice(0, at).some(isShell),
    )
    if (script < 0 || script + 1 === words.length) return [pipeline]
    return pipelinesOf(words[script + 1]).map((inner) => [...inner, ...pipeline.slice(1)])
  })
}

const isShell = (word: string): boolean => SHELLS.test(programOf(word))

function originOfPipeline(pipeline: Pipeline): Origin | undefined {
  let origin: Origin | undefined
  for (const [at, words] of pipeline.entries()) {
    // Any word may be the program, since wrappers come first: sudo, env, xargs, ssh host, find -exec.
    const programs = words.map(programOf)
    const prints = programs.some((name) => PRINTERS.test(name)) || WORDY_PRINTERS.test(programs[0])
    const showsRevision = programs.includes('git') && programs.some((name) => name === 'show' || name === 'cat-file')
    if (programs.some((name) => SEARCHERS.test(name))) origin = words.includes('--json') ? undefined : 'search'
    else if (showsRevision || (prints && (at === 0 || programs[0] === 'xargs'))) origin = 'file'
    else if (!prints && !FILTERS.test(programs[0])) origin = undefined
  }
  return origin
}

function namesDataFile(value: Value): boolean {
  return typeof value === 'string' && !WEB_ADDRESS.test(value) && DATA_FILE.test(value.slice(0, 2000))
}

const SHELL_KEY = /^(?:command|cmd|script)$/i
const FILE_KEY = /\bfile(?:s|names?|paths?| names?| paths?| uris?)?$/
const PLACE_KEY = /\b(?:path|uri)s?$/
const FOLDER_KEY = /\b(?:repo|repository|dir|directory|folder|cwd|root|project|workspace)\b/
const READS = /\b(?:read|cat|view|open|show|load|download|edit|editor)\b/
const GETS = /\b(?:get|fetch)\b/
const CONTENTS = /\b(?:files?|blob|contents?|source|raw)\b/
const LISTS = /\b(?:list|ls|tree|search|find|glob|info|stat|metadata|log|status)\b/
const ASKS_THE_WEB = /\b(?:api|https?|request|url|endpoint)\b/

const phraseOf = (name: string): string => wordsOf(name).join(' ')

/** Judges a tool's result by the call. A wrong "file" costs only a saving, so doubt says that. */
export function originOfCall(tool: string, args: ValueObject): Origin | undefined {
  const name = phraseOf(tool)
  if (/\b(?:read|cat)\b/.test(name) && CONTENTS.test(name)) return 'file'
  const entries = Object.entries(args)
  const command = entries.find(([key]) => SHELL_KEY.test(key))?.[1]
  const ofCommand = command === undefined ? undefined : originOfCommand(commandOf(command, args.args))
  if (ofCommand !== undefined || LISTS.test(name)) return ofCommand
  if ((READS.test(name) || GETS.test(name)) && CONTENTS.test(name)) return 'file'
  if (ASKS_THE_WEB.test(name)) return entries.some(([, value]) => /^file:/i.test(`${value}`)) ? 'file' : undefined
  const namesFile = ([key, value]: [string, Value]): boolean =>
    !SHELL_KEY.test(key) &&
    [value].flat().some((each) => namesDataFile(each) || isFileArgument(phraseOf(key), each, name))
  return /\bcat\b/.test(name) || entries.some(namesFile) ? 'file' : undefined
}

function commandOf(command: Value, args: Value | undefined): Command {
  if (typeof command === 'string' && !Array.isArray(args)) return command
  return [command, args ?? []].flat().map(String)
}

/** A bare `path` is a file if the tool reads it or it has an extension; otherwise it is a folder or a URL's path. */
function isFileArgument(key: string, value: Value, tool: string): boolean {
  if (FILE_KEY.test(key)) return true
  if (!PLACE_KEY.test(key) || FOLDER_KEY.test(key) || WEB_ADDRESS.test(`${value}`)) return false
  return READS.test(tool) || /\.\w+$/.test(`${value}`)
}
