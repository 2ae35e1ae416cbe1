import { encodeDense, type Value } from 'toonsmith'
import type { NotData, Reading } from 'toonsmith/present'
import { POLICIES, Presenter } from 'toonsmith/present'
import { counterFor, isObject } from 'toonsmith/private'
import { costliestFields } from 'toonsmith/reports'
import type { TokenizerName } from 'toonsmith/tokens'
import type { Answer, Question } from './messages.js'

/** What follows from the input alone, and so is kept while the user tries choices. */
export interface Study extends Pick<Answer, 'note' | 'fields' | 'template'> {
  reading: Reading
}

const MOST_FIELDS = 8

/** The page shows what `toonsmith pack` prints. */
export function presenterFor(tokenizer: TokenizerName): Presenter {
  return new Presenter(POLICIES.packCommand, { count: counterFor(tokenizer) })
}

export function study({ text, format, tokenizer }: Question): Study {
  const reading = presenterFor(tokenizer).read({ text, source: format ? { format } : 'pipe' }, { fold: true })
  const { what } = reading
  if (what.kind !== 'data') return { reading, note: whyText(what), fields: [] }
  const count = counterFor(tokenizer)
  const tokensOf = (value: Value): number => count(encodeDense(value))
  return {
    reading,
    note: [`Read as ${what.format}.`, ...what.warnings.map(({ message }) => message)].join(' '),
    fields: costliestFields(what.value, tokensOf(what.value), tokensOf, MOST_FIELDS),
    template: exampleTemplate(what.value),
  }
}

function whyText({ reason, detail }: NotData): string {
  if (reason === 'diff') return 'It is a diff, which stays as it is, since an agent may quote it.'
  if (detail === undefined)
    return 'Taken for plain text. Folding drops colour codes and old frames of progress, and nothing else.'
  return `Taken for plain text. ${detail}${/[.?]$/.test(detail) ? '' : '.'} To convert it all the same, choose its format under "Read as".`
}

function exampleTemplate(value: Value): string | undefined {
  const [first] = Array.isArray(value) && value.every(isObject) ? value : []
  const keys = Object.keys(first ?? {}).filter((key) => /^\w+$/.test(key))
  return (
    keys
      .slice(0, 2)
      .map((key) => `{${key}}`)
      .join(' ') || undefined
  )
}
