import { plural, type TokenSpan, withCommas } from 'toonsmith/private'
import { byId, element } from './elements.js'
import type { Answer, Choice, Question, Written } from './messages.js'

const NAMES: Record<Choice, string> = {
  input: 'as it came',
  json: 'compact JSON',
  toon: 'TOON',
  dense: 'dense',
  lines: 'lines',
  folded: 'folded',
}

function show(id: string, isShown: boolean): void {
  byId(id).hidden = !isShown
}

function write(id: string, text: string): void {
  byId(id).textContent = text
}

/** A string stands in the place of any answer. */
export function render(answer: Answer | string, question: Question): void {
  const focused = document.activeElement?.id
  const isAnswer = typeof answer !== 'string'
  for (const id of ['notations', 'less', 'result']) show(id, isAnswer)
  write(
    'finding',
    isAnswer ? findingOf(answer, question.choice !== undefined) : question.text === '' ? answer : 'This cannot be read',
  )
  write('note', isAnswer ? answer.note : question.text === '' ? '' : answer)
  show('why-small', isAnswer && question.reader === 'small')
  show('automatic', isAnswer && question.choice !== undefined)
  if (!isAnswer) return
  renderNotations(answer, question)
  renderFields(answer, question)
  renderWritten(answer.written)
  if (focused) byId(focused)?.focus({ preventScroll: true })
}

function findingOf({ rows, choice, written }: Answer, isChosen: boolean): string {
  const before = rows[0].tokens ?? 0
  const asItCame = `${plural(before, 'token')} as it came`
  if (typeof written === 'string' || (choice === 'input' && !written.lacks)) return asItCame
  if (written.cut) return `${asItCame}, ${withCommas(written.tokens)} as ${written.cut}`
  if (!written.lacks && !isChosen && written.tokens >= before) return asItCame
  const how = choice === 'input' ? '' : ` ${choice === 'folded' ? '' : 'as '}${NAMES[choice]}`
  const after = `${asItCame}, ${withCommas(written.tokens)}${how}`
  // What is left out is no saving, so it gets no percentage.
  if (written.lacks) return `${after}, ${written.lacks === 'fields' ? 'with fields left out' : 'cut to the budget'}`
  const change = Math.round(100 * (1 - written.tokens / before))
  return `${after}: ${Math.abs(change)}% ${change < 0 ? 'more' : 'fewer'}`
}

function bar(share: number): HTMLElement {
  const filled = element('div')
  filled.style.width = `${100 * share}%`
  return element('div', { className: 'bar' }, filled)
}

function fillTable(id: string, heads: string[], rows: (Node | string)[][]): void {
  const line = (tag: 'th' | 'td', cells: (Node | string)[]): HTMLElement =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)))
  byId(id).replaceChildren(...(rows.length > 0 ? [line('th', heads), ...rows.map((cells) => line('td', cells))] : []))
}

function renderNotations({ rows, choice: chosen }: Answer, { reader }: Question): void {
  const most = Math.max(...rows.map(({ tokens = 0 }) => tokens))
  const hasBudget = rows.some(({ fits }) => fits !== undefined)
  const cells = rows.map(({ choice, tokens, fits = '' }) => [
    element(
      'label',
      {},
      element('input', {
        type: 'radio',
        name: 'choice',
        id: `choice-${choice}`,
        value: choice,
        checked: choice === chosen,
        disabled: reader === 'small' && choice === 'dense',
      }),
      NAMES[choice],
    ),
    tokens === undefined ? 'fails' : withCommas(tokens),
    bar((tokens ?? 0) / most),
    ...(hasBudget ? [fits] : []),
  ])
  fillTable(
    'notations',
    ['notation', hasBudget ? 'whole' : 'tokens', '', ...(hasBudget ? ['within the budget'] : [])],
    cells,
  )
}

function renderFields({ fields, template, choice }: Answer, { omit, choice: chosen }: Question): void {
  // The input has all its fields, and a template names its own.
  const disabled = choice === chosen && (choice === 'input' || choice === 'lines')
  // Another setting may take a field off the list of the costliest, and it must stay there to be ticked again.
  const others = omit
    .filter((path) => !fields.some((field) => field.path === path))
    .map((path) => ({ path, tokens: 0, share: 0 }))
  const cells = [...fields, ...others].map(({ path, tokens, share }, at) => [
    element(
      'label',
      {},
      element('input', {
        type: 'checkbox',
        id: `field-${at}`,
        value: path,
        disabled,
        checked: disabled || !omit.includes(path),
      }),
      path,
    ),
    ...(tokens > 0 ? [withCommas(tokens), `${Math.round(100 * share)}%`] : ['', '']),
  ])
  const heading = disabled ? 'To leave a field out, choose JSON, TOON or dense' : 'Untick a field to leave it out'
  fillTable('fields', [heading, 'tokens in dense', 'share'], cells)
  show('template-row', template !== undefined)
  byId<HTMLInputElement>('template').placeholder = `such as ${template}`
}

function spanOf({ text, tokens }: TokenSpan): HTMLElement {
  return element('span', tokens > 1 ? { className: 'several', title: `${tokens} tokens` } : {}, text)
}

function renderWritten(written: Written | string): void {
  const isWritten = typeof written !== 'string'
  write('problem', isWritten ? '' : written)
  show('written', isWritten)
  show('recipes', isWritten && written.recipe !== undefined)
  if (!isWritten) return
  const { spans, tokens, recipe } = written
  const shown = spans.reduce((sum, span) => sum + span.tokens, 0)
  write(
    'extent',
    `Shading changes at each token. ${shown < tokens ? `These are the first ${withCommas(shown)} of ${withCommas(tokens)}.` : ''}`,
  )
  byId('output').replaceChildren(...spans.map(spanOf))
  show('asking', written.question !== undefined)
  write('question', written.question ?? '')
  write('command', recipe?.command ?? '')
  write('code', recipe?.code ?? '')
}
