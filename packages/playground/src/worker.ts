// All reading, writing and counting happens here, so that the page never waits for it.
import type { Trials } from './answer.js'
import { answer, tryAll } from './answer.js'
import type { Answer, Question } from './messages.js'
import { type Study, study } from './study.js'

/** Runs a step again only if one of the settings that it depends on has changed. */
function remembering<Result>(): (settings: unknown[], step: () => Result) => Result {
  let last: { settings: unknown[]; result: Result } | undefined
  return (settings, step) => {
    if (!last?.settings.every((each, at) => each === settings[at])) last = { settings, result: step() }
    return last.result
  }
}

const studyOnce = remembering<Study>()
const tryOnce = remembering<Trials>()

function answerTo(question: Question): Answer {
  const { text, format, tokenizer, omit, maxTokens, template } = question
  const studied = studyOnce([text, format, tokenizer], () => study(question))
  const trials = tryOnce([studied, omit.join(), maxTokens, template], () => tryAll(question, studied))
  return answer(question, studied, trials)
}

self.onmessage = ({ data: question }: MessageEvent<Question>): void => {
  try {
    self.postMessage(answerTo(question))
  } catch (error) {
    self.postMessage((error as Error).message)
  }
}
