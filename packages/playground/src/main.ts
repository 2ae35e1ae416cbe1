import type { ReadableFormat } from 'toonsmith/formats'
import { FORMAT_ALIASES } from 'toonsmith/private'
import type { TokenizerName } from 'toonsmith/tokens'
import { Asker } from './asker.js'
import { byId, element } from './elements.js'
import { type Arrival, InputBox } from './input-box.js'
import type { Choice, Question, Written } from './messages.js'
import { render } from './render.js'

/** The build puts them here, by name. */
declare const SAMPLES: Record<string, string>

const BY_EXTENSION: ReadableFormat[] = ['json', 'jsonl', 'jsonc', 'yaml', 'xml', 'csv', 'tsv', 'toon', 'dense']
const FORMATS: ReadableFormat[] = [...BY_EXTENSION, 'table', 'markdown', 'logfmt', 'toml', 'python']

const field = (id: string): HTMLInputElement => byId(id)
const main = document.querySelector('main') as HTMLElement
const box = new InputBox((arrival) => (arrival ? startAfresh(arrival) : update()))
const asker = new Asker((answer) => {
  written = typeof answer === 'string' || typeof answer.written === 'string' ? undefined : answer.written
  main.ariaBusy = 'false'
  render(answer, question())
  // On a phone, the answer to a paste would be below the screen.
  if (isNew) byId('finding').scrollIntoView({ block: 'nearest' })
  isNew = false
  for (const resume of waiting.splice(0)) resume()
})
const omit = new Set<string>()
let choice: Choice | undefined
let written: Written | undefined
/** Whether the user has brought an input whose answer is not yet shown. */
let isNew = false
/** What waits for the count that is under way. */
const waiting: (() => void)[] = []

/** Takes 2000, 2,000, 2k and 2.5k. A comma parts only thousands. */
function budget(): number | undefined {
  const typed = field('budget').value.trim()
  const [, thousands] = /^(\d{1,6}(?:\.\d{1,3})?) ?k$/i.exec(typed) ?? []
  if (thousands !== undefined) return Math.round(Number(thousands) * 1000) || undefined
  return /^(?:\d{1,9}|\d{1,3}(?:[\s,_]\d{3}){1,2})$/.test(typed)
    ? Number(typed.replace(/\D/g, '')) || undefined
    : undefined
}

function question(): Question {
  return {
    text: box.text,
    format: (field('format').value || undefined) as ReadableFormat | undefined,
    tokenizer: field('tokenizer').value as TokenizerName,
    choice,
    omit: [...omit],
    maxTokens: budget(),
    keep: field('keep').value as Question['keep'],
    template: field('template').value || undefined,
    names: field('names').checked ? undefined : false,
    reader: field('small').checked ? 'small' : undefined,
  }
}

function update(): void {
  const isBadBudget = field('budget').value.trim() !== '' && budget() === undefined
  byId('bad-budget').textContent = isBadBudget
    ? 'That is no budget, so none is set. Type a number of tokens, such as 2000.'
    : ''
  const isEmpty = box.text === ''
  main.ariaBusy = `${!isEmpty}`
  asker.ask(isEmpty ? undefined : question())
  if (isEmpty) render('Its tokens will be counted here', question())
}

function startAfresh(arrival: Arrival): void {
  choice = undefined
  omit.clear()
  const extension = arrival.as === 'file' ? arrival.name.toLowerCase().match(/\.(\w+)$/)?.[1] : undefined
  const ofFile = BY_EXTENSION.find((name) => name === extension || name === FORMAT_ALIASES.get(extension ?? ''))
  field('format').value = ofFile ?? ''
  isNew = arrival.as !== 'sample'
  field('template').value = ''
  update()
}

async function copy(button: HTMLElement, textOf: () => string | undefined): Promise<void> {
  if (main.ariaBusy === 'true') await new Promise<void>((resume) => waiting.push(resume))
  const isCopied = await navigator.clipboard?.writeText(textOf() ?? '').then(
    () => true,
    () => false,
  )
  const said = element(
    'span',
    { className: 'quiet', role: 'status' },
    isCopied ? ' Copied.' : ' The browser refused to copy.',
  )
  button.parentElement?.append(said)
  setTimeout(() => said.remove(), 2000)
}

byId('notations').onchange = ({ target }): void => {
  choice = (target as HTMLInputElement).value as Choice
  update()
}
byId('fields').onchange = ({ target }): void => {
  const { value: path, checked } = target as HTMLInputElement
  if (checked) omit.delete(path)
  else omit.add(path)
  update()
}
byId('template').oninput = (): void => {
  choice = 'lines'
  update()
}
function chooseCheapest(): void {
  choice = undefined
  update()
}
byId('small').oninput = chooseCheapest
byId('choose-cheapest').onclick = chooseCheapest
for (const id of ['format', 'tokenizer', 'budget', 'keep', 'names']) byId(id).oninput = update
const COPIED = {
  output: () => written?.text,
  command: () => written?.recipe?.command,
  code: () => written?.recipe?.code,
}
for (const [name, textOf] of Object.entries(COPIED)) {
  const button = byId(`copy-${name}`)
  button.onclick = (): Promise<void> => copy(button, textOf)
}
byId('format').append(...FORMATS.map((name) => element('option', {}, name)))
byId('samples').append(
  ...Object.entries(SAMPLES).map(([name, text]) =>
    element('button', { type: 'button', onclick: () => box.set(text, { as: 'sample' }) }, name),
  ),
)
box.set(Object.values(SAMPLES)[0], { as: 'sample' })
