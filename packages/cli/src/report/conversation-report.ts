import { plural, withCommas } from 'toonsmith/private'
import { type SurveyedConversations, wasRead } from '../conversations/survey-conversations.js'
import { billHeadline, billSections, budgetSections } from './bill-sections.js'
import type { Block, Report } from './document.js'
import { percent, saidOnce, savingBars, savingCells, withoutSharedFolder } from './savings.js'
import type { SurveyView } from './survey-report.js'

type Sum = SurveyedConversations['kinds']['data']

const KINDS = { data: 'data', text: 'text', file: 'file contents' }
const WAYS = { hook: 'hook', proxy: 'library or proxy', own: 'none' }
const FIGURES = ['today', 'after', 'saves']

/** Should we, and where? The total and the advice come first, and then where the tokens are. */
export function conversationReport(survey: SurveyedConversations, view: SurveyView): Report {
  const { total, recommendation, remedies } = survey
  const facts = [
    `${plural(total.results, 'tool result')} in ${plural(total.conversations, 'conversation')}, counted with ${view.tokenizer}.`,
    total.legends > 0 && `After includes ${withCommas(total.legends)} tokens of legends.`,
    total.images > 0 && `Not counted: ${plural(total.images, 'image')}.`,
  ]
  return {
    title: billHeadline(survey),
    blocks: [
      { text: recommendation },
      ...remedies.flatMap(({ where, saves, paste }) => [
        { text: `${where} (saves ${withCommas(saves)}):` },
        { code: paste },
      ]),
      { text: facts.filter(Boolean).join(' '), aside: true },
      ...billSections(survey.bill, view.price),
      ...kindSections(survey),
      ...toolSections(survey, view.brief ? 8 : 25),
      ...dearestSections(survey, view.brief ? 5 : 10),
      ...fieldSections(survey),
      ...cutSections(survey),
      ...budgetSections(survey, view.price),
      ...faultSections(survey),
    ],
  }
}

function kindSections({ kinds }: SurveyedConversations): Block[] {
  const rows = Object.entries(KINDS).map(([kind, label]) => ({ label, ...kinds[kind as keyof typeof KINDS] }))
  return [
    { heading: 'By kind of result' },
    {
      columns: ['kind', 'results', ...FIGURES],
      rows: rows.map((row) => [row.label, withCommas(row.results), ...savingCells(row)]),
    },
  ]
}

function toolSections({ tools }: SurveyedConversations, most: number): Block[] {
  const [shown, rest] = [tools.slice(0, most), tools.slice(most)]
  const sumOfRest = (key: keyof Sum): number => rest.reduce((sum, tool) => sum + tool[key], 0)
  const others = [
    plural(rest.length, 'other tool'),
    withCommas(sumOfRest('results')),
    ...savingCells({ today: sumOfRest('today'), after: sumOfRest('after') }),
    '',
  ]
  const bars = shown.slice(0, 6).map((sum) => ({ ...sum, label: sum.tool }))
  return [
    { heading: 'By tool' },
    { charts: [savingBars('tools', 'The dearest tools. The coloured part is saved.', bars)] },
    {
      columns: ['tool', 'results', ...FIGURES, 'way in'],
      rows: [
        ...shown.map((sum) => [sum.tool, withCommas(sum.results), ...savingCells(sum), WAYS[sum.way]]),
        ...(rest.length > 0 ? [others] : []),
      ],
    },
  ]
}

function dearestSections({ dearest: all }: SurveyedConversations, most: number): Block[] {
  const dearest = all.slice(0, most)
  const short = withoutSharedFolder(dearest.map(({ file }) => file))
  const placeOf = ({ file, line, tool }: (typeof dearest)[number]): string =>
    `${tool}, in ${short(file)}${line ? `:${line}` : ''}`
  return [
    { heading: 'The results that stay dearest' },
    {
      columns: ['result', ...FIGURES, 'kind'],
      rows: dearest.map((each) => [placeOf(each), ...savingCells(each), KINDS[each.kind]]),
    },
    ...dearest.flatMap((each) =>
      each.quote === undefined ? [] : [{ text: `${placeOf(each)} starts:`, aside: true }, { code: each.quote }],
    ),
  ]
}

function fieldSections({ tools }: SurveyedConversations): Block[] {
  const rows = tools.flatMap(({ tool, costliestFields = [] }) =>
    costliestFields.map(({ path, tokens, share }) => [`${tool}: ${path}`, withCommas(tokens), percent(share)]),
  )
  if (rows.length === 0) return []
  return [
    { heading: 'Costliest fields of the dearest tools' },
    { columns: ['field', 'tokens', 'of those results'], rows },
    {
      text: "Measured in dense, on each tool's five dearest results of data. Each is a path for omit, if the model can do without it.",
      aside: true,
    },
  ]
}

function cutSections({ cut, total }: SurveyedConversations): Block[] {
  if (cut === undefined) return []
  const { maxTokens, results, firstPages, needed, served } = cut
  return [
    { heading: `A cut, not a lossless saving: overviews and digests of up to ${withCommas(maxTokens)} tokens` },
    {
      text: `The budget cuts ${withCommas(results)} of ${plural(total.results, 'result')}. The model would first read ${withCommas(firstPages)} tokens, which is ${percent(1 - firstPages / total.today)} fewer than today.`,
    },
    {
      text:
        needed === 0
          ? "The agent's next calls took no id or name from any of those results."
          : `The agent took ids or names from ${withCommas(needed)} of those results for its next three calls. For ${withCommas(served)} of these (${percent(served / needed)}), the first page shows every one that it took.`,
    },
  ]
}

function faultSections({ files, total }: SurveyedConversations): Block[] {
  const short = withoutSharedFolder(files.map(({ name }) => name))
  const unread = files.flatMap((file) => (wasRead(file) ? [] : file))
  const broken = files.filter(wasRead).filter(({ brokenLines }) => brokenLines > 0)
  const rows = [
    ...broken.map(({ name, brokenLines, brokenAt, isCutShort }) => [
      short(name),
      isCutShort
        ? `read only up to a fault${brokenAt.length > 0 ? ` on line ${brokenAt.at(-1)}` : ''}`
        : `${plural(brokenLines, 'broken line')} skipped, at line ${brokenAt.join(', ')}${brokenLines > brokenAt.length ? ', …' : ''}`,
    ]),
    ...unread.map(({ name }) => [short(name), 'not read']),
  ]
  const unpaired = { text: `${plural(total.unpaired, 'result')} without a call counted as unchanged.`, aside: true }
  if (rows.length === 0) return total.unpaired > 0 ? [unpaired] : []
  return [
    { heading: 'What could not be read' },
    { columns: ['file', 'fault'], rows },
    ...saidOnce(unread.map(({ name, error }) => [short(name), error.message])),
    ...(total.unpaired > 0 ? [unpaired] : []),
  ]
}
