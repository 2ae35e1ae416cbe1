import { encode, encodeDense, encodeFolded, FOLDED_LEGEND, LEGEND, NAMES_LEGEND } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { interpret } from '../../../packages/core/src/present/read/interpret.js'
import { prepareToFold } from '../../../packages/core/src/present/text/fold-text.js'
import { counterFor } from '../../../packages/core/src/tokens/count-tokens.js'
import type { Document } from '../corpus/load-corpus.js'
import type { ShellRecording } from '../corpus/shell-commands.js'
import { type Random, seededRandom } from '../seeded-random.js'
import { COMPACT_JSON, CONTENDERS, DENSE } from '../tokens/contenders.js'
import { nameQuestions } from './name-questions.js'
import { nestedQuestions } from './nested-questions.js'
import { draw, NOTICING_A_CUT, type Question } from './question.js'
import { cutAt, shortenText, shortenValue } from './shorten.js'
import { tableQuestions } from './table-questions.js'
import { textQuestions } from './text-questions.js'

/** One document, as each format writes it, and the questions that all of them are asked. The first is the baseline. */
export interface Passage {
  document: string
  versions: { format: string; legend?: string; text: string }[]
  questions: Question[]
}

/** A whole exam as plain data. A saved one can be marked for ever, whatever later encoders write. */
export interface Paper {
  /** One question to a sheet. */
  oneByOne: boolean
  passages: Passage[]
}

export interface PaperOptions {
  seed: number
  /** For small models: look-ups in short documents, one at a time. */
  short?: boolean
  /** Only questions whose answers lie behind names. */
  names?: boolean
  /** Adds the other formats of the token benchmark. */
  rivals?: boolean
}

const TOKENS = { data: 4000, text: 1500, short: 500 }
/** A text that folds to more than this share is mostly as it was. */
const WORTH_ASKING = 0.9
/** A small model counts and adds no better in one format than in another. */
const LOOK_UPS = ['look-up', 'usual value', 'overridden default', 'pattern', 'deep value']
/** Reading a document is most of a small model's time. */
const FEWEST_TO_A_DOCUMENT = 4

export function buildPaper(corpus: Document[], shell: ShellRecording[], options: PaperOptions): Paper {
  const random = seededRandom(options.seed)
  const passages = [
    ...corpus.flatMap((document) =>
      (options.short ? shortPassages : options.names ? namePassages : dataPassages)(document, options, random),
    ),
    ...shell.flatMap((recording) => textPassage(recording, options, random) ?? []),
  ]
  return { oneByOne: options.short === true, passages: passages.filter(({ questions }) => questions.length > 0) }
}

function dataPassages({ name, value: whole }: Document, { rivals }: PaperOptions, random: Random): Passage[] {
  const others = CONTENDERS.filter(
    (each) => each !== COMPACT_JSON && each !== DENSE && (rivals || each.name === 'TOON'),
  )
  const versionsOf = (value: Document['value']): Passage['versions'] => [
    ...[COMPACT_JSON, ...others, DENSE].map((each) => ({ format: each.name, text: each.write(value) })),
    { format: 'dense with legend', legend: LEGEND, text: DENSE.write(value) },
  ]
  const passages: Passage[] = []
  const excerpt = shortenValue(whole, TOKENS.short)
  const value = shortenValue(whole, TOKENS.data)
  if (value !== undefined) {
    const questions = draw({ ...tableQuestions(value), ...nestedQuestions(value) }, 3, random)
    passages.push({ document: name, versions: versionsOf(value), questions })
  }
  if (excerpt !== undefined) passages.push(perhapsCut(name, versionsOf(excerpt), random))
  return passages
}

/** Each spelling that a small reader might be given, and no legend, which is the library's default. */
function shortPassages({ name, value: whole }: Document, _: PaperOptions, random: Random): Passage[] {
  const value = shortenValue(whole, TOKENS.short)
  if (value === undefined) return []
  const [dense, named] = [encodeDense(value), encodeDense(value, { names: true })]
  const plain = encodeDense(value, { defaults: false, patterns: false })
  const versions = [
    { format: COMPACT_JSON.name, text: COMPACT_JSON.write(value) },
    { format: 'TOON', text: encode(value) },
    { format: 'plain dense', text: plain },
    { format: DENSE.name, text: dense },
    { format: 'dense with names', text: named },
  ]
  const all = Object.entries({ ...tableQuestions(value), ...nestedQuestions(value) })
  const questions = [
    ...draw(Object.fromEntries(all.filter(([kind]) => LOOK_UPS.includes(kind))), 4, random),
    // Short tables have too few rows to show a pattern, so these are known by standing nowhere in dense.
    ...draw({ pattern: nameQuestions(value, plain, dense)['named start'] }, 6, random),
    ...draw(nameQuestions(value, dense, named), 6, random),
  ]
  const distinct = [...new Map(questions.map((question) => [question.text, question])).values()]
  return distinct.length < FEWEST_TO_A_DOCUMENT ? [] : [{ document: name, versions, questions: distinct }]
}

function namePassages({ name, value: whole }: Document, _: PaperOptions, random: Random): Passage[] {
  const value = shortenValue(whole, TOKENS.data)
  if (value === undefined) return []
  const named = encodeDense(value, { names: true })
  const versions = [
    { format: COMPACT_JSON.name, text: COMPACT_JSON.write(value) },
    { format: 'dense with names', text: named },
    { format: 'dense with names and legend', legend: `${LEGEND}\n${NAMES_LEGEND}`, text: named },
  ]
  return [{ document: name, versions, questions: draw(nameQuestions(value, encodeDense(value), named), 4, random) }]
}

function perhapsCut(name: string, versions: Passage['versions'], random: Random): Passage {
  const isCut = random.below(2) === 0
  const kept = 0.6 + random.below(30) / 100
  const text = 'Is the output "complete", or was it "cut" off before its end?'
  return {
    document: `${name}, excerpt`,
    versions: isCut ? versions.map((version) => ({ ...version, text: cutAt(version.text, kept) })) : versions,
    questions: [{ kind: NOTICING_A_CUT, text, answer: isCut ? 'cut' : 'complete' }],
  }
}

function textPassage(
  { name, stdout, stderr }: ShellRecording,
  { short, names }: PaperOptions,
  random: Random,
): Passage | undefined {
  const shown = prepareToFold(stdout + stderr, counterFor())?.text ?? stdout + stderr
  if (interpret(shown).kind !== 'text') return undefined
  const text = shortenText(shown, short ? TOKENS.short : TOKENS.text)
  const folded = encodeFolded(text, { names: short || names })
  if (names && folded === encodeFolded(text)) return undefined
  if (countTokens(folded) > WORTH_ASKING * countTokens(text)) return undefined
  const versions = [
    { format: 'plain text', text: text.trimEnd() },
    { format: names ? 'folded with names' : 'folded', text: folded },
    ...(short || names ? [] : [{ format: 'folded with legend', legend: FOLDED_LEGEND, text: folded }]),
  ]
  const { 'counting lines': counts, ...lookUps } = textQuestions(text, folded)
  const kinds = short || names ? lookUps : { ...lookUps, 'counting lines': counts }
  return { document: name, versions, questions: draw(kinds, 3, random) }
}
