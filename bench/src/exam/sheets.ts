import { createHash } from 'node:crypto'
import { LEGEND } from 'toonsmith'
import type { Document } from '../corpus/load-corpus.js'
import { seededRandom } from '../seeded-random.js'
import { CONTENDERS, DENSE } from '../tokens/contenders.js'
import { type Question, questionsFor } from './questions.js'

/** One prompt: a document in one format, and its questions. */
export interface Sheet {
  /** A digest of the prompt. It gives nothing away, and an answer can never be marked against another exam's sheet. */
  id: string
  format: string
  prompt: string
  questions: Question[]
}

const FORMATS = [
  ...CONTENDERS.map((contender) => ({ ...contender, legend: '' })),
  { ...DENSE, name: 'dense with legend', legend: `${LEGEND}\n\n` },
]

function sheet(format: string, legend: string, data: string, questions: Question[]): Sheet {
  const numbered = questions.map(({ text }, at) => `${at + 1}. ${text}`).join('\n')
  const prompt = `${legend}A tool returned this data:\n\n${data}\n\nAnswer from the data alone.\n${numbered}\n\nReply with only a JSON object from each question's number to its answer, such as {"1": "text", "2": 5}.`
  return { id: createHash('sha256').update(prompt).digest('hex').slice(0, 12), format, prompt, questions }
}

/** The same questions for every format. */
export function buildSheets(corpus: Document[], seed: number): Sheet[] {
  const random = seededRandom(seed)
  return corpus.flatMap(({ value }) => {
    const questions = questionsFor(value, random)
    if (questions.length === 0) return []
    const isCut = random.below(2) === 0
    const kept = isCut ? 0.6 + random.below(30) / 100 : 1
    const cutQuestion = {
      kind: 'noticing a cut',
      text: 'Is the data "complete", or was it "cut" off before its end?',
      answer: isCut ? 'cut' : 'complete',
    }
    return FORMATS.flatMap(({ name, write, legend }) => {
      const data = write(value)
      return [
        sheet(name, legend, data, questions),
        sheet(name, legend, isCut ? cutAt(data, kept) : data, [cutQuestion]),
      ]
    })
  })
}

/** At the end of a line if one is near, as `head` would cut. */
function cutAt(text: string, share: number): string {
  const at = Math.floor(text.length * share)
  const lineEnd = text.lastIndexOf('\n', at)
  return text.slice(0, lineEnd > at * 0.8 ? lineEnd : at).toWellFormed()
}
