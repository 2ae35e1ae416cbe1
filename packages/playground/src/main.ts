import type { ReadableFormat } from 'toonsmith/formats'
import type { TokenizerName } from 'toonsmith/tokens'
import { Asker } from './asker.js'
import { byId, element } from './elements.js'
import { InputBox } from './input-box.js'
import type { Choice, Question, Written } from './messages.js'
import { render } from './render.js'

/** The build puts them here, by name. */
declare const SAMPLES: Record<string, string>

const FORMATS: ReadableFormat[] = ['json', 'jsonl', 'yaml', 'xml', 'csv', 'tsv', 'toon']

const field = (id: string): HTMLInputElement => byId(id)
const main = document.querySelector('main') as HTMLElement
const box = new InputBox((isNew) => (isNew ? startAfresh() : update()))
const asker = new Asker((answer) => {
  written = typeof answer === 'string' || typeof answer.written === 'string' ? undefined : answer.written
  const gone =
    typeof answer === 'string' ? [] : [...omit].filter((path) => !answer.fields.some((each) => each.path === path))
  // An edit may take a field off the list, and then it could not be ticked again.
  for (const path of gone) omit.delete(path)
  if (gone.length > 0) return update()
  main.ariaBusy = 'false'
  render(answer, question())
})
const omit = new Set<string>()
let choice: Choice | undefined
let written: Written | undefined

/** Takes 2000, 2,000 and 2k. */
function budget(): number | undefined {
  const [, digits, thousands] =
    /^(\d{1,9}(?:\.\d{1,3}(?=k))?)(k?)$/i.exec(field('budget').value.replace(/[\s,_]/g, '')) ?? []
  return Math.round(Number(digits) * (thousands ? 1000 : 1)) || undefined
}

function question(): Question {
  return {
    text: box.text,
    format: (field('format').value || undefined) as ReadableFormat | undefined,
    tokenizer: field('tokenizer').value as TokenizerName,
    choice,
    omit: [...omit],
    maxTokens: budget(),
    template: field('template').value || undefined,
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

function startAfresh(): void {
  choice = undefined
  omit.clear()
  field('format').value = ''
  field('template').value = ''
  update()
}

async function copy(button: HTMLElement, text = ''): Promise<void> {
  const isCopied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  )
  const said = element(
    'span',
    { className: 'quiet', role: 'status' },
    isCopied ? ' Copied.' : ' The browser refused to copy.',
  )
  button.after(said)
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
  if (choice === 'input') choice = undefined
  update()
}
byId('template').oninput = (): void => {
  choice = 'lines'
  update()
}
for (const id of ['format', 'tokenizer', 'budget']) byId(id).oninput = update
const COPIED = {
  output: () => written?.text,
  command: () => written?.recipe?.command,
  code: () => written?.recipe?.code,
}
for (const [name, textOf] of Object.entries(COPIED)) {
  const button = byId(`copy-${name}`)
  button.onclick = (): Promise<void> => copy(button, textOf())
}
byId('format').append(...FORMATS.map((name) => element('option', {}, name)))
byId('samples').append(
  ...Object.entries(SAMPLES).map(([name, text]) =>
    element('button', { type: 'button', onclick: () => box.set(text) }, name),
  ),
)
box.set(Object.values(SAMPLES)[0])
