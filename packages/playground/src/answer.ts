import { ToonsmithError } from 'toonsmith'
import type { Interpretation, Reading } from 'toonsmith/present'
import { counterFor, outcomeOf, priceOf, splitTokens, type TokenSpan, withCommas } from 'toonsmith/private'
import type { TokenizerName } from 'toonsmith/tokens'
import type { Packed } from 'toonsmith/tools'
import type { Answer, Choice, Question, Row } from './messages.js'
import { optionsFor, recipeFor } from './recipe.js'
import type { Study } from './study.js'
import { presenterFor } from './study.js'

/** More would only slow the page. */
const SHOWN_CHARACTERS = 8000

export interface Trial {
  row: Row
  packed: Packed | ToonsmithError
}

export interface Trials {
  all: Trial[]
  /** What the presenter chooses when it is left to itself. */
  cheapest: Choice
}

export function tryAll(question: Question, { reading, template }: Study): Trials {
  const { omit, tokenizer } = question
  const options = { fold: true, omit: omit.length > 0 ? omit : undefined }
  return {
    all: choicesFor(reading.what, template && question.template).map((choice) => tryOut(choice, question, reading)),
    cheapest: presenterFor(tokenizer).present(reading, options).spelling,
  }
}

export function answer(question: Question, { reading, ...facts }: Study, { all, cheapest }: Trials): Answer {
  const rows = all.map(({ row }) => row)
  const trialOf = (choice: Choice | undefined): Trial | undefined => all.find(({ row }) => row.choice === choice)
  const { row, packed } = trialOf(question.choice) ?? trialOf(cheapest) ?? all[0]
  if (packed instanceof ToonsmithError) return { ...facts, rows, choice: row.choice, written: packed.message }
  const { text, truncated, omitted } = packed
  const tokens = priceOf(text, counterFor(question.tokenizer))
  const lacks = truncated ? 'the rest' : omitted.length > 0 ? 'fields' : undefined
  const recipe = recipeFor(row.choice, question, reading.what)
  return {
    ...facts,
    rows,
    choice: row.choice,
    written: { text, tokens, lacks, spans: spansOf(text, question.tokenizer), recipe },
  }
}

function choicesFor({ kind }: Interpretation, template: string | undefined): Choice[] {
  if (kind === 'data') return ['input', 'json', 'toon', 'dense', ...(template ? (['lines'] as const) : [])]
  return kind === 'text' ? ['input', 'folded'] : ['input']
}

function tryOut(choice: Choice, question: Question, reading: Reading): Trial {
  const { text, tokenizer, maxTokens } = question
  const presenter = presenterFor(tokenizer)
  const output = choice === 'input' ? ({ text, source: 'raw' } as const) : reading
  const write = (budget?: number): Packed | ToonsmithError =>
    outcomeOf(() => presenter.present(output, { ...optionsFor(choice, question), maxTokens: budget }).packed())
  const whole = write()
  if (whole instanceof ToonsmithError) return { row: { choice }, packed: whole }
  const packed = maxTokens === undefined ? whole : write(maxTokens)
  const tokens = priceOf(whole.text, presenter.host.count)
  return { row: { choice, tokens, fits: maxTokens === undefined ? undefined : describeFit(packed) }, packed }
}

function describeFit(packed: Packed | ToonsmithError): string {
  if (packed instanceof ToonsmithError) return 'nothing'
  const cut = packed.omitted.find((omission) => omission.kind !== 'field')
  if (cut === undefined) return 'all'
  if (cut.kind === 'characters') return `${Math.floor((100 * cut.shown) / cut.total)}% of the text`
  return `${withCommas(cut.shown)} of ${withCommas(cut.total)} ${cut.kind}`
}

function spansOf(text: string, tokenizer: TokenizerName): TokenSpan[] {
  const spans = splitTokens(text.slice(0, SHOWN_CHARACTERS), tokenizer)
  // The last few may be other tokens than they are in the whole text.
  return text.length > SHOWN_CHARACTERS ? spans.slice(0, -3) : spans
}
