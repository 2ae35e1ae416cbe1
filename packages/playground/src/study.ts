import { encodeDense, type Value } from 'toonsmith'
import type { Interpretation, Reason } from 'toonsmith/private'
import { costliestFields, counterFor, interpret, isObject } from 'toonsmith/private'
import type { Answer, Question } from './messages.js'

/** What follows from the input alone, and so is kept while the user tries choices. */
export interface Study extends Pick<Answer, 'note' | 'fields' | 'template'> {
  what: Interpretation
}

const MOST_FIELDS = 8
const REASONS: Partial<Record<Reason, string>> = {
  diff: 'It is a diff, which stays as it is, since an agent may quote it.',
}

export function study({ text, format, tokenizer }: Question): Study {
  const what = interpret(text.includes('\n') ? text : text.replaceAll('\r', '\n'), { format })
  if (what.kind !== 'data') {
    const note =
      REASONS[what.reason] ??
      `Taken for plain text. ${what.detail ?? 'Folding drops colour codes and redrawn lines, and nothing else.'}`
    return { what, note, fields: [] }
  }
  const count = counterFor(tokenizer)
  const tokensOf = (value: Value): number => count(encodeDense(value))
  return {
    what,
    note: [`Read as ${what.format}.`, ...what.warnings.map(({ message }) => message)].join(' '),
    fields: costliestFields(what.value, tokensOf(what.value), tokensOf, MOST_FIELDS),
    template: exampleTemplate(what.value),
  }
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
