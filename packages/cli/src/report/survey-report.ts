import { listNames, plural, withCommas } from 'toonsmith/private'
import { isCounted, type Survey } from '../survey/sum-up.js'
import type { CountedFile } from '../survey/survey-file.js'
import type { Block, Cell, Report } from './document.js'
import { fieldSections, formatSections, money } from './format-sections.js'
import { sparkDot } from './spark-dot.js'

export interface SurveyView {
  tokenizer: string
  /** Of a million tokens. */
  price?: number
  /** For a terminal, where a long table would push the answer out of sight. */
  brief: boolean
}

const MOST_BRIEF_ROWS = 20

/** The answer first: one total, one recommendation and its command. Then the files, a sample, and the details. */
export function surveyReport(survey: Survey, view: SurveyView): Report {
  const { total, recommendation, command, example } = survey
  const files = survey.files.filter(isCounted).sort((a, b) => b.today - a.today)
  const unreadable = survey.files.length - files.length
  const change = Math.round(100 * (1 - total.after / total.today))
  const cost = (tokens: number): string => money((tokens * (view.price ?? 0)) / 1000)
  const facts = [
    `${plural(files.length, 'file')}, counted with ${view.tokenizer}${unreadable > 0 ? `; ${withCommas(unreadable)} more could not be read` : ''}.`,
    ...(view.price === undefined
      ? []
      : [`Sent 1,000 times, that costs ${cost(total.today)} today and ${cost(total.after)} after.`]),
  ]
  return {
    title: `${withCommas(total.today)} tokens today could be ${withCommas(total.after)}: ${Math.abs(change)}% ${change < 0 ? 'more' : 'fewer'}`,
    blocks: [
      { text: facts.join(' ') },
      { text: recommendation },
      ...(command === undefined ? [] : [{ code: command }]),
      ...fileSections(survey, files, view.brief),
      ...(example ? [{ heading: `What ${example.name} would look like` }, { code: example.sample }] : []),
      ...fieldSections(files, view.brief),
      ...formatSections(files, view.brief),
    ],
  }
}

function fileSections({ files: all }: Survey, files: CountedFile[], brief: boolean): Block[] {
  const shown = brief && files.length > MOST_BRIEF_ROWS + 1 ? files.slice(0, MOST_BRIEF_ROWS) : files
  const rest = files.slice(shown.length)
  const sumOfRest = (key: 'today' | 'after'): number => rest.reduce((sum, file) => sum + file[key], 0)
  const shareOf = (today: number, after: number): number => (today > 0 ? after / today : 1)
  const most = files.reduce((highest, { today, after }) => Math.max(highest, shareOf(today, after)), 1)
  const row = (name: string, today: number, after: number, notation: string): Cell[] => {
    const share = shareOf(today, after)
    return [
      name,
      withCommas(today),
      withCommas(after),
      { text: share.toFixed(2), graphic: sparkDot(share, most, share < 1) },
      notation,
    ]
  }
  const unreadable = all.flatMap((file) => (isCounted(file) ? [] : file))
  const rows = [
    ...shown.map(({ name, today, after, notation }) => row(name, today, after, notation)),
    ...(rest.length > 0
      ? [row(`${withCommas(rest.length)} more; --report lists all`, sumOfRest('today'), sumOfRest('after'), '')]
      : []),
    ...unreadable.map(({ name }) => [name, '', '', '', 'unreadable']),
  ]
  const notes = [
    ...files.flatMap(({ name, note }) => (note === undefined ? [] : [[name, note]])),
    ...unreadable.map(({ name, error }) => [name, error.message]),
  ]
  return [{ columns: ['file', 'today', 'after', 'share', 'as'], rows }, ...saidOnce(notes)]
}

function saidOnce(notes: string[][]): Block[] {
  const names = new Map<string, string[]>()
  for (const [name, note] of notes) {
    if (names.has(note)) names.get(note)?.push(name)
    else names.set(note, [name])
  }
  return [...names].map(([note, some]) => ({ text: `${listNames(some, 3)}: ${note}`, aside: true }))
}
