import type { Value } from 'toonsmith'
import { type NotData, present, type Reading, readOutput } from 'toonsmith/present'
import { FORMATS, findMainCollection, formatKey, isObject } from 'toonsmith/private'
import { costliestFields } from 'toonsmith/reports'
import type { Answer, Question } from './messages.js'

/** What follows from the input alone, and so is kept while the user tries choices. */
export interface Study extends Pick<Answer, 'note' | 'fields' | 'template'> {
  reading: Reading
  /** Whether the text would be read otherwise, if its format were not named. */
  needsFormat: boolean
  /** The records that a template would be for, and where they are. */
  list?: { path: (string | number)[]; value: Value }
}

const MOST_FIELDS = 8

export function study({ text, format, tokenizer, names, reader }: Question): Study {
  const reading = readOutput({ text, source: format && { format }, settings: { formats: FORMATS } })
  const { what } = reading
  const guess = format ? readOutput({ text }).what : what
  const needsFormat = guess.kind !== what.kind || (guess.kind === 'data' && guess.format !== (format ?? guess.format))
  if (what.kind !== 'data') return { reading, needsFormat, note: whyText(what), fields: [] }
  const tokensOf = (value: Value): number =>
    present({ value }, { notation: 'dense', legend: false, names, reader, tokenizer }).packed().tokens
  const list = listIn(what.value)
  return {
    reading,
    needsFormat,
    note: [`Read as ${what.format}.`, ...what.warnings.map(({ message }) => message)].join(' '),
    fields: costliestFields(what.value, tokensOf(what.value), tokensOf, MOST_FIELDS),
    list,
    template: list && exampleTemplate(list.value as Value[]),
  }
}

function whyText({ reason, detail }: NotData): string {
  if (reason === 'diff') return 'It is a diff, which stays as it is, since an agent may quote it.'
  if (detail === undefined)
    return 'Taken for plain text. Folding drops colour codes and old frames of progress, and nothing else.'
  // Naming the format of a broken text would only show the same fault again.
  const isBroken = reason === 'unreadable' && !detail.includes('--from')
  const advice = isBroken ? '' : ' To convert it all the same, choose its format under "Read as".'
  return `Taken for plain text. ${forThePage(detail)}${advice}`
}

/** Leaves out the sentences of a message that are about the command's flags, or says the same with a control. */
export function forThePage(message: string): string {
  const sentences = message.split(/(?<=[.?]) (?=[A-Z])/).filter((sentence) => !/[ (]--[a-z]/.test(sentence))
  const comments = /JSON has double quotes/.test(message)
    ? ['For JSON with comments, choose jsonc under "Read as".']
    : []
  return [...sentences, ...comments].join(' ').replace(/(?<![.?])$/, '.')
}

function listIn(value: Value): Study['list'] {
  const found = Array.isArray(value) ? { path: [], value } : findMainCollection(value)
  return Array.isArray(found?.value) && found.value.length > 0 && found.value.every(isObject) ? found : undefined
}

function exampleTemplate([first]: Value[]): string | undefined {
  const holes = Object.keys(first as object).map((key) => `{${formatKey(key)}}`)
  return holes.slice(0, 2).join(' ') || undefined
}
