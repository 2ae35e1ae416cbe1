import { encodeFolded, FOLDED_LEGEND, LEGEND } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { interpret } from '../../../packages/core/src/present/read/interpret.js'
import { prepareToFold } from '../../../packages/core/src/present/text/fold-text.js'
import { counterFor } from '../../../packages/core/src/tokens/count-tokens.js'
import type { Document } from '../corpus/load-corpus.js'
import type { ShellRecording } from '../corpus/shell-commands.js'
import { type Random, seededRandom } from '../seeded-random.js'
import { COMPACT_JSON, CONTENDERS, DENSE } from '../tokens/contenders.js'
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
  /** For small models: short documents, and one question at a time. */
  short?: boolean
  /** Adds the other formats of the token benchmark. */
  rivals?: boolean
}

const TOKENS = { data: 4000, text: 1500, short: 450 }
/** A text that folds to more than this share is mostly as it was. */
const WORTH_ASKING = 0.9

export function buildPaper(corpus: Document[], shell: ShellRecording[], options: PaperOptions): Paper {
  const random = seededRandom(options.seed)
  const passages = [
    ...corpus.flatMap((document) => dataPassages(document, options, random)),
    ...shell.flatMap((recording) => textPassage(recording, options, random) ?? []),
  ]
  return { oneByOne: options.short === true, passages: passages.filter(({ questions }) => questions.length > 0) }
}

function dataPassages({ name, value: whole }: Document, { short, rivals }: PaperOptions, random: Random): Passage[] {
  const others = CONTENDERS.filter(
    (each) => each !== COMPACT_JSON && each !== DENSE && (rivals || each.name === 'TOON'),
  )
  const versionsOf = (value: Document['value']): Passage['versions'] => [
    ...[COMPACT_JSON, ...others, DENSE].map((each) => ({ format: each.name, text: each.write(value) })),
    { format: 'dense with legend', legend: LEGEND, text: DENSE.write(value) },
  ]
  const passages: Passage[] = []
  const excerpt = shortenValue(whole, TOKENS.short)
  const value = short ? excerpt : shortenValue(whole, TOKENS.data)
  if (value !== undefined) {
    const questions = draw({ ...tableQuestions(value), ...nestedQuestions(value) }, short ? 2 : 3, random)
    passages.push({ document: name, versions: versionsOf(value), questions })
  }
  if (excerpt !== undefined && !short) passages.push(perhapsCut(name, versionsOf(excerpt), random))
  return passages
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
  { short }: PaperOptions,
  random: Random,
): Passage | undefined {
  const shown = prepareToFold(stdout + stderr, counterFor())?.text ?? stdout + stderr
  if (interpret(shown).kind !== 'text') return undefined
  const text = shortenText(shown, short ? TOKENS.short : TOKENS.text)
  const folded = encodeFolded(text)
  if (countTokens(folded) > WORTH_ASKING * countTokens(text)) return undefined
  const versions = [
    { format: 'plain text', text: text.trimEnd() },
    { format: 'folded', text: folded },
    { format: 'folded with legend', legend: FOLDED_LEGEND, text: folded },
  ]
  return { document: name, versions, questions: draw(textQuestions(text, folded), short ? 2 : 3, random) }
}
