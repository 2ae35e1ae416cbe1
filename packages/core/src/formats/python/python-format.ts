import { attempt } from '../../errors/attempt.js'
import { numberPolicy } from '../../value/number-policy.js'
import type { Value } from '../../value/value.js'
import type { Format } from '../format.js'
import { parseContainer } from '../json/read-json.js'
import { PythonGrammar } from './python-grammar.js'

let grammar: PythonGrammar | undefined

/** What `print(rows)` gives. Detection never answers with it, but presenting tries it. */
export const python = {
  isOnlyByName: true,
  largestGuessed: 16 * 2 ** 20,
  read(text, { numbers }) {
    grammar ??= new PythonGrammar()
    return grammar.parse(text, numberPolicy(numbers))
  },
} satisfies Format

/** JSON, or the same as Python prints it. `undefined` for anything else. */
export function parseJsonOrPython(text: string): Value | undefined {
  return parseContainer(text) ?? attempt(() => python.read(text, { numbers: 'exact' }))
}

/** Whether a text starts and ends as a list, a tuple or a dict does, and has a string or a constant of Python's in it. */
export function mayBePython(text: string): boolean {
  return (
    text.length <= python.largestGuessed &&
    /^\ufeff?\s*[[({]/.test(text) &&
    /[\])}]$/.test(text.trimEnd()) &&
    /'|\b(?:True|False|None|datetime)\b|^\W*\(/.test(text)
  )
}
