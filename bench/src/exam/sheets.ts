import { createHash } from 'node:crypto'
import type { Paper } from './paper.js'
import type { Question } from './question.js'

/** One prompt: a document in one format, and its questions. */
export interface Sheet {
  /** A digest of the prompt. It gives nothing away, and an answer can never be marked against another exam's sheet. */
  id: string
  document: string
  format: string
  /** The format that this one is measured against. */
  baseline: string
  prompt: string
  questions: Question[]
}

/** The questions come last, so that a server can keep what it has read of a document from one sheet to the next. */
function promptOf(legend: string | undefined, text: string, questions: Question[]): string {
  return [
    ...(legend ? [legend] : []),
    'A tool returned this output:',
    text,
    "Answer from that output alone. Reply with only a JSON object from each question's number to its answer.",
    questions.map((question, at) => `${at + 1}. ${question.text}`).join('\n'),
  ].join('\n\n')
}

export function sheetsOf({ passages, oneByOne }: Paper): Sheet[] {
  return passages.flatMap(({ document, versions, questions: all }) =>
    versions.flatMap(({ format, legend, text }) =>
      (oneByOne ? all.map((question) => [question]) : [all]).map((questions) => {
        const prompt = promptOf(legend, text, questions)
        const id = createHash('sha256').update(prompt).digest('hex').slice(0, 12)
        return { id, document, format, baseline: versions[0].format, prompt, questions }
      }),
    ),
  )
}
