import { plural, withCommas } from 'toonsmith/private'
import { isCounted, type Survey } from '../survey/sum-up.js'
import type { CountedFile } from '../survey/survey-file.js'
import type { Block, Report } from './document.js'
import { fieldSections, formatSections } from './format-sections.js'
import { headline, money, percent, saidOnce, savingBars, savingCells, withoutSharedFolder } from './savings.js'

export interface SurveyView {
  tokenizer: string
  /** Of a million tokens. */
  price?: number
  /** For a terminal, where a long table would push the answer out of sight. */
  brief: boolean
}

const MOST_BRIEF_ROWS = 20
const MOST_BARS = 6

/** The answer first: one total, one recommendation and its command. Then the files, a sample, and the details. */
export function surveyReport(survey: Survey, view: SurveyView): Report {
  const { total, recommendation, command, example } = survey
  const files = survey.files.filter(isCounted).sort((a, b) => b.today - a.today)
  const unreadable = survey.files.length - files.length
  const short = withoutSharedFolder(survey.files.map(({ name }) => name))
  const named = files.map((file) => ({ ...file, name: short(file.name) }))
  const cost = (tokens: number): string => money((tokens * (view.price ?? 0)) / 1000)
  const facts = [
    `${plural(files.length, 'file')}, counted with ${view.tokenizer}${unreadable > 0 ? `; ${withCommas(unreadable)} more could not be read` : ''}.`,
    ...spreadOf(survey),
    ...(total.legends > 0 ? [`A legend on each would add ${withCommas(total.legends)} tokens.`] : []),
    ...(view.price === undefined
      ? []
      : [`Sent 1,000 times, that costs ${cost(total.today)} today and ${cost(total.after)} after.`]),
  ]
  return {
    title: headline(total),
    blocks: [
      { text: facts.join(' ') },
      { text: recommendation },
      ...(command === undefined ? [] : [{ code: command }]),
      ...fileSections(survey, named, short, view.brief),
      ...(example ? [{ heading: `What ${short(example.name)} would look like` }, { code: example.sample }] : []),
      ...fieldSections(named, view.brief),
      ...formatSections(named, view.brief),
    ],
  }
}

/** A sum can be one file's doing, so the middle file is given too. */
function spreadOf({ total, example }: Survey): string[] {
  if (total.files < 3) return []
  const part = example ? (example.today - example.after) / (total.today - total.after) : 0
  return [
    `The median file saves ${percent(total.medianSaving)}${part > 0.5 ? `, and one file is ${percent(part)} of the saving` : ''}.`,
  ]
}

function fileSections(
  { files: all }: Survey,
  files: CountedFile[],
  short: (path: string) => string,
  brief: boolean,
): Block[] {
  const shown = brief && files.length > MOST_BRIEF_ROWS + 1 ? files.slice(0, MOST_BRIEF_ROWS) : files
  const rest = files.slice(shown.length)
  const sumOfRest = (key: 'today' | 'after'): number => rest.reduce((sum, file) => sum + file[key], 0)
  const others = [
    `${withCommas(rest.length)} more; --report lists all`,
    ...savingCells({ today: sumOfRest('today'), after: sumOfRest('after') }),
    '',
  ]
  const unreadable = all.flatMap((file) => (isCounted(file) ? [] : { ...file, name: short(file.name) }))
  const rows = [
    ...shown.map((file) => [file.name, ...savingCells(file), file.notation]),
    ...(rest.length > 0 ? [others] : []),
    ...unreadable.map(({ name }) => [name, '', '', '', 'unreadable']),
  ]
  const notes = [
    ...files.flatMap(({ name, note }) => (note === undefined ? [] : [[name, note]])),
    ...unreadable.map(({ name, error }) => [name, error.message]),
  ]
  const bars = files.slice(0, MOST_BARS).map((file) => ({ ...file, label: file.name }))
  const chart = {
    charts: [savingBars('files', 'Tokens today, of the dearest files. The coloured part is saved.', bars)],
  }
  return [
    ...(files.length > 1 ? [chart] : []),
    { columns: ['file', 'today', 'after', 'saves', 'as'], rows },
    ...saidOnce(notes),
  ]
}
