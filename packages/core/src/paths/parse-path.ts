import { quoteInput } from '../errors/quote-input.js'
import { typeError } from '../errors/toonsmith-error.js'

export type Step =
  /** A key, as the pieces around its `*`s. */
  | { kind: 'key'; pieces: string[]; isKeyOnly?: boolean }
  /** `[3]`, or every item for `[]` and `[*]`. */
  | { kind: 'item'; index: number | undefined }
  /** `*`: any one key or item. */
  | { kind: 'any' }
  /** `**`: any number of them. */
  | { kind: 'deep' }

const STEP = /\[(\d*|\*)\]|\[(".*?(?<!\\)(?:\\\\)*")\]|(\.?)(?:(".*?(?<!\\)(?:\\\\)*")|([^."[\]]+))/y
export const ROOTED = /^\$(?:[.[]|$)/
const LONGEST_PATH = 1000

/** Parses `items[*].user.login`, `**.url`, `*_url` or `meta."a.b"`. */
export function parsePath(path: string): Step[] {
  if (typeof path !== 'string' || path.length > LONGEST_PATH) throw badPath(path, 0)
  const steps: Step[] = []
  const start = ROOTED.test(path) ? 1 : 0
  for (let at = start; at < path.length || (steps.length === 0 && start === 0); at = STEP.lastIndex) {
    STEP.lastIndex = at
    const match = STEP.exec(path)
    if (!match || (match[3] === '' && at > 0)) throw badPath(path, at)
    const [, item, bracketed, , quoted = bracketed, bare] = match
    if (item !== undefined) steps.push({ kind: 'item', index: /\d/.test(item) ? Number(item) : undefined })
    else if (quoted !== undefined) steps.push({ kind: 'key', pieces: [unquote(quoted, path, at)] })
    else if (bare === '*' || bare === '**') steps.push({ kind: bare === '*' ? 'any' : 'deep' })
    else steps.push({ kind: 'key', pieces: bare.split('*') })
  }
  return steps
}

function unquote(quoted: string, path: string, at: number): string {
  try {
    return JSON.parse(quoted)
  } catch {
    throw badPath(path, at)
  }
}

function badPath(path: unknown, at: number): Error {
  return typeError({
    code: 'BAD_PATH',
    problem: `The path ${quoteInput(path)} cannot be read from character ${at + 1} on`,
    expected:
      'keys joined by dots, with * for any key and quotes around a key that holds a dot, in at most 1,000 characters',
    hint: 'For example: items.user.login, items[*].id, **.url, meta."a.b"',
  })
}
