import type { Fields } from '../io/json-object.js'

const wordsOf = (name: string): string =>
  ` ${name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^A-Za-z]+/g, ' ')
    .toLowerCase()} `

const PLACE_ARGUMENT = / (?:(?:file)?paths?|files?|filenames?|uris?) $/
const SHELL_ARGUMENT = /^ (?:command|cmd|script) $/
const READS = / (?:read|cat|view|open|show|get|fetch|load|download|edit|editor) /
const CONTENTS = / (?:files?|blob|contents?|source|raw) /
/** A JSON file named anywhere in a value: `a.json`, `HEAD:package.json`, `file:///a`. */
const NAMES_FILE = /\.(?:json\w?|geojson|ipynb|lock|\w+rc)\b|^file:/i
const LISTS = / (?:list|ls|tree|search|find|glob|info|stat|metadata) /

/**
 * Whether a call's result may be a file's contents. An agent edits a file by quoting its exact text, so re-encoding
 * one would make the next edit fail. A wrong yes costs only a saving, so doubt says yes.
 */
export function mayReadFile(tool: string, args: Fields): boolean {
  const name = wordsOf(tool)
  const keys = Object.keys(args)
  if (/ (?:read|cat) /.test(name) && CONTENTS.test(name)) return true
  if (keys.some((key) => SHELL_ARGUMENT.test(wordsOf(key)))) return true
  if (LISTS.test(name)) return false
  if (
    Object.values(args)
      .flat()
      .some((value) => typeof value === 'string' && NAMES_FILE.test(value.slice(0, 2000)))
  )
    return true
  return (
    (READS.test(name) && CONTENTS.test(name)) ||
    / cat /.test(name) ||
    keys.some((key) => PLACE_ARGUMENT.test(wordsOf(key)))
  )
}
