import { parseContainer } from '../../formats/json/read-json.js'
import type { Origin } from '../../present/output.js'
import { fieldsOf, type Value, type ValueObject } from '../../value/value.js'
import { wordsOf } from '../../value/words.js'
import { type Command, isShellScript, originOfCommand } from './command.js'
import { isWebAddress, mayPrintFile, mixedFrom, namesDataFile } from './origin.js'

/** Words in the name of an argument. */
const KEY = {
  command: /\b(?:commands?|cmd|cmdline|shell)\b/,
  code: /\b(?:code|script|snippet|expression)$/,
  /** Only a command if the tool is a terminal. */
  typed: /\b(?:input|text|keys|keystrokes|line|stdin)$/,
  file: /\bfile(?:s|names?|paths?| names?| paths?| uris?)?$/,
  place: /\b(?:path|uri|location|source|src|object|revision)s?$/,
  /** A search may be for the name of a file. */
  term: /\b(?:query|q|search|pattern|glob|filter|keywords?|terms?|include|exclude)\b/,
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
const OTHER_FILE =
  /\.(?:[ct]sv|xml|xls\w?|doc\w?|ppt\w?|od[stp]|pdf|db|sqlite3?|parquet|zip|png|jpe?g|gif|mp[34]|wav)$/i

const phraseOf = (name: string): string => wordsOf(name).join(' ')
const textsIn = (value: Value): string[] => [value].flat().filter((each) => typeof each === 'string')

/** Judges a tool's result by the call. A wrong "file" costs only a saving, so doubt says that. */
export function originOfCall(tool: string, args: ValueObject, output: string): Origin | undefined {
  const name = phraseOf(tool)
  const entries = Object.entries(args).map(([key, value]) => [phraseOf(key), value] as const)
  const isRun = (key: string): boolean =>
    KEY.command.test(key) || KEY.code.test(key) || (KEY.typed.test(key) && TOOL.isTerminal.test(name))
  const files = entries.flatMap(([key, value]) =>
    isRun(key) ? [] : textsIn(value).filter((each) => isFileArgument(key, each, name)),
  )
  const isNeverJson = (file: string): boolean => SOURCE_FILE.test(file) || OTHER_FILE.test(file)
  const isAboutThem = files.length > 0 && files.every(isNeverJson) && parseContainer(output) !== undefined
  const ofFile = isAboutThem ? undefined : 'file'

  if (/\b(?:read|cat)\b/.test(name) && TOOL.contents.test(name)) return ofFile
  const ofWhatRan = mixedFrom(
    entries.map(([key, value]) => (isRun(key) ? originOfRun(key, value, args.args, output) : undefined)),
  )
  if (ofWhatRan !== undefined || TOOL.reports.test(name)) return ofWhatRan
  if ((TOOL.reads.test(name) || TOOL.gets.test(name)) && TOOL.contents.test(name)) return ofFile
  if (TOOL.asksTheWeb.test(name))
    return entries.some(([, value]) => textsIn(value).some((text) => /^file:/i.test(text))) ? 'file' : undefined
  return files.length > 0 || /\bcat\b/.test(name) ? ofFile : undefined
}

/** Where the arguments are not known, each that the schema has is taken to name a file, or to print one that is data. */
export function originOfUnseenCall(tool: string, schema: Value | undefined, output: string): Origin | undefined {
  const mayBePrinted = /^\s*[[{<]/.test(output)
  const guesses = Object.keys(fieldsOf(fieldsOf(schema).properties)).map((key) => {
    const phrase = phraseOf(key)
    return [
      key,
      KEY.command.test(phrase) && mayBePrinted
        ? 'cat a.json'
        : KEY.file.test(phrase) || /path$/.test(phrase)
          ? 'a.json'
          : '',
    ]
  })
  return originOfCall(tool, Object.fromEntries(guesses.filter(([, guess]) => guess !== '')), output)
}

/** Code may be in any language, so it is only read as a command if it is one. */
function originOfRun(key: string, value: Value, args: Value | undefined, output: string): Origin | undefined {
  const texts = textsIn(value)
  if (texts.length === 0) return undefined
  if (KEY.code.test(key) && texts.some(mayPrintFile)) return 'file'
  if (KEY.code.test(key) && !texts.every(isShellScript)) return undefined
  return originOfCommand(commandOf(key, value, args), output)
}

function commandOf(key: string, value: Value, args: Value | undefined): Command {
  if (key.endsWith('commands')) return textsIn(value).join('\n')
  return typeof value === 'string' && !Array.isArray(args) ? value : [value, args ?? []].flat().map(String)
}

/** A bare `path` is a file if the tool reads it or it has an extension; otherwise it is a folder or a URL's path. */
function isFileArgument(key: string, value: string, tool: string): boolean {
  if (KEY.term.test(key)) return false
  if (KEY.file.test(key) || /^file:/i.test(value) || (TOOL.reads.test(tool) && namesDataFile(value))) return true
  if (!KEY.place.test(key) || KEY.folder.test(key) || isWebAddress(value)) return false
  return /(?:path|uri)s?$/.test(key) ? TOOL.reads.test(tool) || /\.\w+$/.test(value) : namesDataFile(value)
}
