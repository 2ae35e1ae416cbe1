import { Char } from '../../../syntax/char.js'
import type { Group } from '../../../syntax/group.js'
import type { Line } from '../../../syntax/line.js'
import { readQuoted } from '../../../syntax/read-quoted.js'
import type { Value } from '../../../value/value.js'
import { Declarations } from '../../names/declarations.js'
import { nameAt } from '../../names/name-syntax.js'

/** What a use of a name stands for. */
export interface Named<Meaning> {
  meaning: Meaning
  /** What each use counts towards the expansion limit. */
  expansion: number
  depth: number
}

export type Meaning = (Named<Value> & { isGroup: false }) | (Named<Group> & { isGroup: true })

/** The names of a dense document, and the ways in which they are used. */
export class DenseNames extends Declarations<Meaning> {
  /** Whether a name starts here. */
  standsAt(line: Line, at: number): boolean {
    return at < line.end && nameAt(line.text, at) !== undefined
  }

  /**
   * Reads a name and the text that goes on from it, and leaves `line.next` after them.
   *
   *     §mira,§repo/pulls/2,§repo+"/a,b"
   *     ^    ^^            ^^           ^
   *
   * @param endOfRest Where text that starts with the slash at this offset ends.
   */
  readReference(line: Line, from: number, endOfRest: (slash: number) => number): Named<Value> {
    const name = nameAt(line.text, from) as string
    const after = from + name.length
    const isQuoted = line.codeAt(after) === Char.Plus && line.codeAt(after + 1) === Char.Quote
    if (isQuoted) return this.joined(line, from, readQuoted(line, after + 1, 'json'))
    line.next = line.codeAt(after) === Char.Slash ? endOfRest(after) : after
    if (line.next > after) return this.joined(line, from, line.text.slice(after, line.trimEnd(after, line.next)))
    const known = this.lookUp(name, () => from)
    if (known.isGroup) throw misused(line, from, 'a header', 'a name for a value', `users[2]{${name}}:`)
    return known
  }

  /** The string that the name at `from` stands for, with `rest` after it. */
  joined(line: Line, from: number, rest: string): Named<string> {
    const name = nameAt(line.text, from) as string
    const { meaning, expansion, isGroup } = this.lookUp(name, () => from)
    if (typeof meaning === 'string') return { meaning: meaning + rest, expansion, depth: 0 }
    const example = isGroup ? `users[2]{${name}}:` : `key: ${name}`
    throw misused(line, from, 'no string', 'a name for a string, where more text follows', example)
  }

  groupAt(line: Line, from: number): Named<Group> {
    const name = nameAt(line.text, from) as string
    const known = this.lookUp(name, () => from)
    if (!known.isGroup) throw misused(line, from, 'a value', 'a name for a header', `~let {${name}} = {id,login}`)
    return known
  }

  /** No name stands for a key. */
  refuseKeyAt(line: Line, at: number): void {
    if (!this.standsAt(line, at)) return
    throw line.error('BAD_NAME', at, {
      problem: `A key starts with the name ${nameAt(line.text, at)}`,
      expected: 'a key that is written out, or a name that is alone in its braces',
      hint: 'If it is plain text, quote it: "§a"',
    })
  }
}

function misused(line: Line, at: number, meaning: string, expected: string, example: string): Error {
  const problem = `The name ${nameAt(line.text, at)} stands for ${meaning}`
  return line.error('BAD_NAME', at, { problem, expected, hint: `For example: ${example}` })
}
