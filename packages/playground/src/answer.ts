import { ToonsmithError } from 'toonsmith'
import { type Presented, present } from 'toonsmith/present'
import { outcomeOf, priceIn, splitTokens, type TokenSpan, withCommas } from 'toonsmith/private'
import type { TokenizerName } from 'toonsmith/tokens'
import type { Answer, Choice, Question, Row } from './messages.js'
import { optionsFor, questionFor, recipeFor } from './recipe.js'
import type { Study } from './study.js'
import { forThePage } from './study.js'

/** More would only slow the page. */
const SHOWN_CHARACTERS = 8000

const CUTS = { digest: 'a digest', overview: 'an overview' } as const

/** A row for each choice. */
export function tryAll(question: Question, study: Study): Row[] {
  const choices = choicesFor(study.reading.what, study.template && question.template)
  return choices.map((choice) => {
    const whole = write(choice, { ...question, maxTokens: undefined }, study)
    if (whole instanceof ToonsmithError) return { choice }
    const fits = question.maxTokens === undefined ? undefined : describeFit(write(choice, question, study))
    return { choice, tokens: priceIn(question.tokenizer, whole.text), fits }
  })
}

export function answer(asked: Question, study: Study, rows: Row[]): Answer {
  const { note, fields, template } = study
  const chosen = rows.find(({ choice }) => choice === asked.choice)?.choice
  const first = write(chosen, asked, study)
  // Only a caller who passes an offset is told of the next page, so a cut that comes to a page is asked for as one.
  const isPage = !(first instanceof ToonsmithError) && first.packed().nextOffset !== undefined && asked.keep !== 'start'
  const question = isPage ? { ...asked, keep: 'start' as const } : asked
  const presented = isPage ? write(chosen, question, study) : first
  const facts = { note, fields, template, rows }
  if (presented instanceof ToonsmithError)
    return { ...facts, choice: chosen ?? rows[rows.length - 1].choice, written: forThePage(presented.message) }
  const { text, truncated, omitted } = presented.packed()
  const cut = truncated && presented.cut ? CUTS[presented.cut] : undefined
  const isPart = omitted.length > 0 || (chosen === 'lines' && study.list?.path.length !== 0)
  return {
    ...facts,
    choice: chosen ?? presented.spelling,
    written: {
      text,
      tokens: priceIn(question.tokenizer, text),
      lacks: truncated ? 'the rest' : isPart ? 'fields' : undefined,
      cut,
      question: cut === 'an overview' ? questionFor(question, study) : undefined,
      spans: spansOf(text, question.tokenizer),
      recipe: recipeFor(chosen, question, study, presented.spelling === 'input'),
    },
  }
}

function choicesFor({ kind }: Study['reading']['what'], template: string | undefined): Choice[] {
  if (kind === 'data') return ['input', 'json', 'toon', 'dense', ...(template ? (['lines'] as const) : [])]
  return kind === 'text' ? ['input', 'folded'] : ['input']
}

/** With no choice, the cheapest is taken, as in the command. */
function write(choice: Choice | undefined, question: Question, { reading, list }: Study): Presented | ToonsmithError {
  const { text } = question
  const output =
    choice === 'input' ? ({ text, source: 'raw' } as const) : choice === 'lines' ? { value: list?.value } : reading
  return outcomeOf(() => present(output, optionsFor(choice, question), { takesOffset: true }))
}

function describeFit(presented: Presented | ToonsmithError): string {
  if (presented instanceof ToonsmithError) return 'nothing'
  const packed = presented.packed()
  const cut = packed.omitted.find((omission) => omission.kind !== 'field')
  if (cut === undefined) return packed.truncated ? 'an overview' : 'all'
  if (cut.kind === 'characters') return `${Math.floor((100 * cut.shown) / cut.total)}% of the text`
  return `${withCommas(cut.shown)} of ${withCommas(cut.total)} ${cut.kind}`
}

function spansOf(text: string, tokenizer: TokenizerName): TokenSpan[] {
  const spans = splitTokens(text.slice(0, SHOWN_CHARACTERS), tokenizer)
  // The last few may be other tokens than they are in the whole text.
  return text.length > SHOWN_CHARACTERS ? spans.slice(0, -3) : spans
}
