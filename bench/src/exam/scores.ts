import { textTable } from '../../../packages/cli/src/io/text-table.js'
import { pairedInterval } from '../statistics.js'
import type { Mark } from './mark.js'
import { NOTICING_A_CUT } from './question.js'

export interface Score {
  format: string
  right: number
  asked: number
  /** Its share of right answers less the baseline's, on the questions that both answered, with the 95% interval. */
  difference?: { value: number; interval: [number, number] }
}

const distinct = (values: string[]): string[] => [...new Set(values)]

export function scoresOf(all: Mark[]): Score[] {
  const marks = all.filter(({ kind }) => kind !== NOTICING_A_CUT)
  return distinct(marks.map(({ format }) => format)).map((format) => {
    const own = marks.filter((mark) => mark.format === format)
    const { baseline } = own[0]
    const theirs = new Map(marks.filter((mark) => mark.format === baseline).map((mark) => [mark.question, mark.right]))
    const pairs = own.flatMap(({ question, right }): [boolean, boolean][] => {
      const other = theirs.get(question)
      return other === undefined || format === baseline ? [] : [[right, other]]
    })
    const value = pairs.reduce((sum, [ours, other]) => sum + Number(ours) - Number(other), 0) / pairs.length
    const difference = pairs.length > 0 ? { value, interval: pairedInterval(pairs) } : undefined
    return { format, right: own.filter(({ right }) => right).length, asked: own.length, difference }
  })
}

export const percentRight = ({ right, asked }: Score): string => `${Math.round((100 * right) / asked)}%`
const points = (share: number): string => `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)}`

export function scoreTable(marks: Mark[]): string[][] {
  const rows = scoresOf(marks).map((score) => [
    score.format,
    `${score.right}/${score.asked}`,
    percentRight(score),
    score.difference ? points(score.difference.value) : '',
    score.difference?.interval.map(points).join(' to ') ?? '',
  ])
  return [['format', 'right', 'share', 'points gained', '95% interval'], ...rows]
}

/** Right answers by kind of question: one table for data, and one for text. */
export function kindTables(marks: Mark[]): string[][][] {
  return distinct(marks.map(({ baseline }) => baseline)).map((baseline) => {
    const family = marks.filter((mark) => mark.baseline === baseline)
    const formats = distinct(family.map(({ format }) => format))
    const rows = distinct(family.map(({ kind }) => kind)).map((kind) => {
      const asked = family.filter((mark) => mark.kind === kind)
      const rights = formats.map((format) => asked.filter((mark) => mark.format === format && mark.right).length)
      return [kind, `${distinct(asked.map(({ question }) => question)).length}`, ...rights.map(String)]
    })
    return [['right answers', 'asked', ...formats], ...rows.sort(([, a], [, b]) => Number(b) - Number(a))]
  })
}

/** The paired difference and its interval for each kind of question, in the families where any answers differ. */
export function kindDifferenceTables(marks: Mark[]): string[][][] {
  return distinct(marks.map(({ baseline }) => baseline)).flatMap((baseline) => {
    const family = marks.filter((mark) => mark.baseline === baseline && mark.kind !== NOTICING_A_CUT)
    if (family.every(({ right }) => right)) return []
    const formats = distinct(family.map(({ format }) => format)).filter((format) => format !== baseline)
    const whole = (share: number): string => `${share >= 0.005 ? '+' : ''}${Math.round(100 * share)}`
    const rows = distinct(family.map(({ kind }) => kind)).map((kind) => {
      const scores = scoresOf(family.filter((mark) => mark.kind === kind))
      const cells = formats.map((name) => {
        const difference = scores.find(({ format }) => format === name)?.difference
        return difference ? `${whole(difference.value)} (${difference.interval.map(whole).join(' to ')})` : ''
      })
      return [kind, ...cells]
    })
    return [[['points gained (95% interval)', ...formats], ...rows]]
  })
}

export function describeMarks(marks: Mark[]): string {
  const aside = marks.some(({ kind }) => kind === NOTICING_A_CUT)
    ? ['Noticing a cut is left out of the first table.']
    : []
  return [...[scoreTable(marks), ...kindTables(marks), ...kindDifferenceTables(marks)].map(textTable), ...aside].join(
    '\n\n',
  )
}

/** The share that a reader gets who never looks, and gives the commonest right answer to every question of a kind. */
export function blindShare(marks: Mark[], format: string): number {
  const own = marks.filter((mark) => mark.format === format && mark.kind !== NOTICING_A_CUT)
  const best = distinct(own.map(({ kind }) => kind)).map((kind) => {
    const answers = own.filter((mark) => mark.kind === kind).map(({ answer }) => answer)
    return Math.max(...answers.map((answer) => answers.filter((other) => other === answer).length))
  })
  return best.reduce((sum, count) => sum + count, 0) / own.length
}
