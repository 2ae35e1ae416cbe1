import { ToonsmithError } from 'toonsmith'
import {
  counterFor,
  type Interpretation,
  outcomeOf,
  packOutput,
  splitTokens,
  type TokenSpan,
  withCommas,
} from 'toonsmith/private'
import type { TokenizerName } from 'toonsmith/tokens'
import type { Packed } from 'toonsmith/tools'
import type { Answer, Choice, Question, Row } from './messages.js'
import { optionsFor, recipeFor } from './recipe.js'
import type { Study } from './study.js'

/** More would only slow the page. */
const SHOWN_CHARACTERS = 8000
const AS_IT_CAME: Interpretation = { kind: 'verbatim', reason: 'raw' }

export interface Trial {
  row: Row
  packed: Packed | ToonsmithError
}

export function tryAll(question: Question, { what, template }: Study): Trial[] {
  return choicesFor(what, template && question.template).map((choice) => tryOut(choice, question, what))
}

export function answer(question: Question, { what, ...facts }: Study, trials: Trial[]): Answer {
  const rows = trials.map(({ row }) => row)
  const { row, packed } =
    trials.find((trial) => trial.row.choice === question.choice) ?? trials[rows.indexOf(cheapestOf(rows, question))]
  if (packed instanceof ToonsmithError) return { ...facts, rows, choice: row.choice, written: packed.message }
  const { text, tokens, truncated, omitted } = packed
  const lacks = truncated ? 'the rest' : omitted.length > 0 ? 'fields' : undefined
  const recipe = recipeFor(row.choice, question, what)
  return {
    ...facts,
    rows,
    choice: row.choice,
    written: { text, tokens, lacks, spans: spansOf(text, question.tokenizer), recipe },
  }
}

/** The more familiar come first, and win a tie. */
function choicesFor({ kind }: Interpretation, template: string | undefined): Choice[] {
  if (kind === 'data') return ['input', 'json', 'toon', 'dense', ...(template ? (['lines'] as const) : [])]
  return kind === 'text' ? ['input', 'folded'] : ['input']
}

/** Only a notation can leave fields out, so then the input is no candidate. */
function cheapestOf(rows: Row[], { omit }: Question): Row {
  const candidates = omit.length > 0 && rows.length > 2 ? rows.slice(1) : rows
  return candidates.reduce((best, row) =>
    (row.tokens ?? Number.POSITIVE_INFINITY) < (best.tokens ?? Number.POSITIVE_INFINITY) ? row : best,
  )
}

function tryOut(choice: Choice, question: Question, what: Interpretation): Trial {
  const { text, tokenizer, maxTokens } = question
  const write = (budget?: number): Packed | ToonsmithError =>
    outcomeOf(() => {
      const options = { ...optionsFor(choice, question), maxTokens: budget }
      return packOutput(text, choice === 'input' ? AS_IT_CAME : what, options, counterFor(tokenizer), false)
    })
  const whole = write()
  if (whole instanceof ToonsmithError) return { row: { choice }, packed: whole }
  const packed = maxTokens === undefined ? whole : write(maxTokens)
  return {
    row: { choice, tokens: whole.tokens, fits: maxTokens === undefined ? undefined : describeFit(packed) },
    packed,
  }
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
