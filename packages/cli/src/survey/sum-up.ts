import { commandLine, withCommas } from 'toonsmith/private'
import { isWorthIt } from 'toonsmith/reports'
import { countTokens } from 'toonsmith/tokens'
import { isCapture } from '../proxy/capture-name.js'
import { savingOf } from './saving.js'
import { type CountedFile, isForModel, type SurveyedFile, type SurveyFlags } from './survey-file.js'

export interface Survey {
  /** Of the files that could be read. */
  total: {
    files: number
    today: number
    after: number
    /** What the middle file saves, from 0 to 1. One large file can make the sum say otherwise. */
    medianSaving: number
    /** The tokens of the legends that would explain each file, which `after` leaves out. */
    legends: number
  }
  recommendation: string
  /** Absent if the recommendation is to change nothing. */
  command?: string
  /** The file that gains most. The command and the sample are for it. */
  example?: CountedFile
  files: SurveyedFile[]
}

const AUDIT = 'Captures are JSON results only: for text and definitions, give the proxy --log and run toonsmith audit.'

export const isCounted = (file: SurveyedFile): file is CountedFile => file.kind !== 'unreadable'

const areCaptures = (files: CountedFile[]): boolean => files.every(({ name }) => isCapture(name))

export function sumUp(files: SurveyedFile[], flags: SurveyFlags): Survey {
  const counted = files.filter(isCounted)
  const sum = (key: 'today' | 'after'): number => counted.reduce((tokens, file) => tokens + file[key], 0)
  const savings = counted.map(savingOf).sort((a, b) => a - b)
  const medianSaving = (savings[(savings.length - 1) >> 1] + savings[savings.length >> 1]) / 2
  const needed = counted.flatMap(({ legends }) => legends)
  const legends = needed.reduce((tokens, legend) => tokens + countTokens(legend, flags.tokenizer), 0)
  const total = { files: counted.length, today: sum('today'), after: sum('after'), medianSaving, legends }
  const byFolding = counted.reduce((tokens, file) => tokens + file.savedByFolding, 0)
  const foldingPays = byFolding > 0 && isWorthIt({ today: total.today, after: total.today - byFolding })
  const folding = foldingPays
    ? ` Folding text would save ${withCommas(byFolding)} tokens more: add --fold to count that.`
    : ''
  if (!isWorthIt(total)) {
    const keep = foldingPays
      ? `Respelling data saves too little.${folding}`
      : 'Keep what you send today: no spelling that keeps all of it saves enough to be worth a change.'
    return { total, recommendation: areCaptures(counted) ? `${keep} ${AUDIT}` : keep, files }
  }
  const example = counted.reduce((most, file) => (file.today - file.after > most.today - most.after ? file : most))
  const { recommendation, command } = recommend(counted, example, flags)
  return { total, recommendation: `${folding} ${recommendation}`.trimStart(), command, example, files }
}

function recommend(
  files: CountedFile[],
  { name }: CountedFile,
  flags: SurveyFlags,
): Pick<Survey, 'recommendation' | 'command'> {
  const { reader, names, fold, omit, config } = flags.deployment.flags
  const given = { config, omit: omit?.join(), fold, reader, names, tokenizer: flags.tokenizer }
  const ofProxy = commandLine(['proxy', given, '--', 'YOUR_SERVER'])
  if (config !== undefined)
    return {
      recommendation: 'Put the proxy in front of the server, with this config.',
      command: ofProxy,
    }
  if (areCaptures(files)) {
    const recommendation = `Keep the proxy in front of the server, without --observe. It adds a legend where that pays, which is not counted here. ${AUDIT}`
    return { recommendation, command: ofProxy }
  }
  const has = (test: (file: CountedFile) => boolean): boolean =>
    files.some((file) => file.notation !== 'unchanged' && test(file))
  const [respells, folds] = [has(({ kind }) => kind === 'data'), has(({ kind }) => kind === 'text')]
  const steps = [
    ...(respells || !folds ? ['write data in its cheapest notation'] : []),
    ...(folds ? ['fold text'] : []),
  ].join(', and ')
  const losses = [
    ...(omit ? ['what you omit'] : []),
    ...(folds ? ['colour codes and old frames of progress'] : []),
    ...(has(({ kind, note }) => kind === 'data' && note !== undefined) ? ['what is noted under the files'] : []),
  ]
  const caveat = `Nothing is lost${losses.length > 0 ? ` but ${losses.join(', and ')}` : ''}.`
  const lead = files.length > 1 ? ' Run this on each file, for example:' : ''
  // A bare word could be taken for a command, and one with a hyphen first for a flag.
  const file = name === 'standard input' ? [] : [/^[\w]*$|^-/.test(name) ? `./${name}` : name]
  const words = [
    ...(isForModel(flags.deployment) ? ['pack', ...file] : [...file, '--to', 'auto']),
    given,
    readingFlags(flags),
  ]
  return { recommendation: `${steps[0].toUpperCase()}${steps.slice(1)}. ${caveat}${lead}`, command: commandLine(words) }
}

/** Without these, the command would read the file otherwise than we did. */
function readingFlags({
  from,
  encoding,
  strict,
  indent,
  maxSize,
  maxExpansion,
  types,
  columns,
  xmlList,
  unflatten,
}: SurveyFlags): Record<string, unknown> {
  const lists = { types: types?.join(), columns: columns?.join(), 'xml-list': xmlList?.join() }
  return {
    from,
    encoding,
    indent,
    'max-size': maxSize,
    'max-expansion': maxExpansion,
    ...lists,
    unflatten,
    strict: strict && undefined,
  }
}
