import { existsSync, readFileSync } from 'node:fs'
import type { Question } from './question.js'
import type { Sheet } from './sheets.js'

export interface Mark extends Pick<Sheet, 'format' | 'baseline'> {
  kind: string
  /** The same in every format. */
  question: string
  /** The right one, as JSON. */
  answer: string
  right: boolean
}

/** Replies by sheet, from a file of `{"sheet": id, "reply": text}` lines. A line cut short by a crash is asked again. */
export function readReplies(path: string): Map<string, string> {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []
  return new Map(
    lines.flatMap((line, at): [string, string][] => {
      const { sheet, reply } = parseObject(line)
      if (typeof sheet === 'string' && reply !== undefined)
        return [[sheet, typeof reply === 'string' ? reply : JSON.stringify(reply)]]
      if (line.trim() !== '')
        console.error(`Line ${at + 1} of ${path} is not {"sheet": …, "reply": …} and was left out.`)
      return []
    }),
  )
}

function parseObject(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))
  } catch {
    return {}
  }
}

/** An answer is right if its text is, so 5 and "5" both count. Spaces count, except at the ends. */
function isRight(given: unknown, answer: Question['answer']): boolean {
  if (!Array.isArray(answer)) return given !== undefined && isOrEndsIn(`${given}`.trim(), `${answer}`.trim())
  const inOrder = (keys: unknown[]): string => JSON.stringify(keys.map((key) => `${key}`.trim()).sort())
  return inOrder(Array.isArray(given) ? given : `${given}`.split(',')) === inOrder(answer)
}

/** A small model that reads JSON often answers `{"size": 5}` for 5. It has found the value, so that counts in any format. */
function isOrEndsIn(given: string, answer: string): boolean {
  const bare = given.replace(/[\s}]+$/, '')
  const afterKey = [answer, `"${answer}"`].flatMap((value) => [`:${value}`, `: ${value}`])
  return given === answer || afterKey.some((end) => bare.endsWith(end))
}

/** A reply that is not JSON is wrong throughout. */
export function markSheets(sheets: Sheet[], replies: Map<string, string>): Mark[] {
  return sheets.flatMap(({ id, document, format, baseline, questions }) => {
    const reply = replies.get(id)
    if (reply === undefined) return []
    const given = parseObject(reply)
    return questions.map(({ kind, text, answer }, at) => ({
      format,
      baseline,
      kind,
      question: `${document}: ${kind}: ${text}`,
      answer: JSON.stringify(answer),
      right: isRight(given[at + 1], answer),
    }))
  })
}
