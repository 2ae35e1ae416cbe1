// All reading, writing and counting happens here, so that the page never waits for it.
import { answer, tryAll } from './answer.js'
import type { Answer, Question, Row } from './messages.js'
import { forThePage, type Study, study } from './study.js'

/** Runs a step again only if one of the settings that it depends on has changed. */
function remembering<Result>(): (settings: unknown[], step: () => Result) => Result {
  let last: { settings: unknown[]; result: Result } | undefined
  return (settings, step) => {
    if (!last?.settings.every((each, at) => each === settings[at])) last = { settings, result: step() }
    return last.result
  }
}

const studyOnce = remembering<Study>()
const tryOnce = remembering<Row[]>()

function answerTo(question: Question): Answer {
  const { text, format, tokenizer, omit, maxTokens, keep, template, names, reader } = question
  const studied = studyOnce([text, format, tokenizer, names, reader], () => study(question))
  const rows = tryOnce([studied, omit.join(), maxTokens, keep, template], () => tryAll(question, studied))
  return answer(question, studied, rows)
}

self.onmessage = ({ data: question }: MessageEvent<Question>): void => {
  try {
    self.postMessage(answerTo(question))
  } catch (error) {
    self.postMessage(forThePage((error as Error).message))
  }
}
