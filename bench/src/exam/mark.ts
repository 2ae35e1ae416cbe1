import { existsSync, readFileSync } from 'node:fs'
import { textTable } from '../../../packages/cli/src/io/text-table.js'
import { wilsonInterval } from '../statistics.js'
import type { Sheet } from './sheets.js'

export interface Mark {
  format: string
  kind: string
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

/** An answer is right if its text is, so 5 and "5" both count. A reply that is not JSON is wrong throughout. */
export function markSheets(sheets: Sheet[], replies: Map<string, string>): Mark[] {
  return sheets.flatMap(({ id, format, questions }) => {
    const reply = replies.get(id)
    if (reply === undefined) return []
    const given = parseObject(reply)
    return questions.map(({ kind, answer }, at) => ({
      format,
      kind,
      right: at + 1 in given && `${given[at + 1]}`.trim() === `${answer}`.trim(),
    }))
  })
}

export function describeMarks(marks: Mark[]): string {
  const kinds = ['all', ...new Set(marks.map(({ kind }) => kind))]
  const rows = [...new Set(marks.map(({ format }) => format))].flatMap((format) =>
    kinds.map((kind) => {
      const some = marks.filter((mark) => mark.format === format && (kind === 'all' || mark.kind === kind))
      const right = some.filter((mark) => mark.right).length
      const percents = [right / some.length, ...wilsonInterval(right, some.length)].map(
        (share) => `${Math.round(100 * share)}%`,
      )
      return [
        format,
        kind,
        `${right}/${some.length}`,
        some.length > 0 ? percents[0] : '-',
        `${percents[1]} to ${percents[2]}`,
      ]
    }),
  )
  return textTable([['format', 'questions', 'right', 'share', '95% interval'], ...rows])
}
