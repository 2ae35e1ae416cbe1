import { parseContainer } from '../../formats/json/read-json.js'
import type { Value, ValueObject } from '../../value/value.js'
import { wordsOf } from '../../value/words.js'
import { type Command, fromCommand, isShellScript } from './command.js'
import { isWebAddress, mayPrintFile, mixedFrom, namesDataFile, type Origin, type Witness } from './origin.js'

/** Words in the name of an argument. */
const KEY = {
  command: /\b(?:commands?|cmd|cmdline|shell)\b/,
  code: /\b(?:code|script|snippet|expression)$/,
  /** Only a command if the tool is a terminal. */
  typed: /\b(?:input|text|keys|keystrokes|line|stdin)$/,
  file: /\bfile(?:s|names?|paths?| names?| paths?| uris?)?$/,
  place: /\b(?:path|uri)s?$/,
  folder: /\b(?:repo|repository|dir|directory|folder|cwd|root|project|workspace)\b/,
}

/** Words in the name of a tool. */
const TOOL = {
  reads: /\b(?:read|cat|view|open|show|load|download|edit|editor)\b/,
  gets: /\b(?:get|fetch)\b/,
  contents: /\b(?:files?|blob|contents?|source|raw)\b/,
  /** It tells about a file, and does not give it. */
  reports: /\b(?:list|ls|tree|search|find|glob|info|stat|metadata|log|status|blame|history|lint|diagnostics)\b/,
  asksTheWeb: /\b(?:api|https?|request|url|endpoint)\b/,
  isTerminal: /\b(?:terminal|shell|bash|console|tmux|pty|process|exec|ssh)\b/,
}

/** A file of these kinds is never a JSON document, so a result that is one only tells about the file. */
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|c|cc|cpp|h|hpp|cs|php|sh|sql|css|html|md)$/i

const phraseOf = (name: string): string => wordsOf(name).join(' ')
const textsIn = (value: Value): string[] => [value].flat().filter((each) => typeof each === 'string')

/** Judges a tool's result by the call. A wrong "file" costs only a saving, so doubt says that. */
export function fromCall(tool: string, args: ValueObject): Witness {
  const name = phraseOf(tool)
  return (output) => {
    if (/\b(?:read|cat)\b/.test(name) && TOOL.contents.test(name)) return 'file'
    const entries = Object.entries(args).map(([key, value]) => [phraseOf(key), value] as const)
    const isRun = (key: string): boolean =>
      KEY.command.test(key) || KEY.code.test(key) || (KEY.typed.test(key) && TOOL.isTerminal.test(name))
    const ofWhatRan = mixedFrom(
      entries.map(([key, value]) => (isRun(key) ? originOfRun(key, value, args.args, output) : undefined)),
    )
    if (ofWhatRan !== undefined || TOOL.reports.test(name)) return ofWhatRan
    if ((TOOL.reads.test(name) || TOOL.gets.test(name)) && TOOL.contents.test(name)) return 'file'
    if (TOOL.asksTheWeb.test(name))
      return entries.some(([, value]) => textsIn(value).some((text) => /^file:/i.test(text))) ? 'file' : undefined
    const files = entries.flatMap(([key, value]) =>
      isRun(key) ? [] : textsIn(value).filter((each) => isFileArgument(key, each, name)),
    )
    if (files.length === 0) return /\bcat\b/.test(name) ? 'file' : undefined
    const onlyTellsAboutThem =
      !TOOL.reads.test(name) && files.every((file) => SOURCE_FILE.test(file)) && parseContainer(output) !== undefined
    return onlyTellsAboutThem ? undefined : 'file'
  }
}

/** Code may be in any language, so it is only read as a command if it is one. */
function originOfRun(key: string, value: Value, args: Value | undefined, output: string): Origin | undefined {
  const texts = textsIn(value)
  if (texts.length === 0) return undefined
  if (KEY.code.test(key) && texts.some(mayPrintFile)) return 'file'
  if (KEY.code.test(key) && !texts.every(isShellScript)) return undefined
  return fromCommand(commandOf(key, value, args))(output)
}

function commandOf(key: string, value: Value, args: Value | undefined): Command {
  if (key.endsWith('commands')) return textsIn(value).join('\n')
  return typeof value === 'string' && !Array.isArray(args) ? value : [value, args ?? []].flat().map(String)
}

/** A bare `path` is a file if the tool reads it or it has an extension; otherwise it is a folder or a URL's path. */
function isFileArgument(key: string, value: string, tool: string): boolean {
  if (namesDataFile(value) || KEY.file.test(key)) return true
  if (!KEY.place.test(key) || KEY.folder.test(key) || isWebAddress(value)) return false
  return TOOL.reads.test(tool) || /\.\w+$/.test(value)
}
