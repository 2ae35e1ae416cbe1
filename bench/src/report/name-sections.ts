import { encodeDense } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { pack } from 'toonsmith/tools'
import type { Block } from '../../../packages/cli/src/report/document.js'
import type { Document } from '../corpus/load-corpus.js'
import { geometricMean } from '../statistics.js'

/** A list of flat records, as Python prints it. Their texts must hold no quotes. */
function asPython(rows: unknown): string {
  const WORDS: Record<string, string> = { true: 'True', false: 'False', null: 'None' }
  const literal = (value: unknown): string =>
    typeof value === 'string' ? `'${value}'` : (WORDS[`${value}`] ?? `${value}`)
  const dict = (row: object): string =>
    `{${Object.entries(row)
      .map((entry) => entry.map(literal).join(': '))
      .join(', ')}}`
  return `[${(rows as object[]).map(dict).join(', ')}]`
}

export function nameSections(corpus: Document[]): Block[] {
  const share = (write: (value: Document['value']) => string): string =>
    geometricMean(corpus.map(({ value }) => countTokens(write(value)) / countTokens(JSON.stringify(value)))).toFixed(2)
  const python = asPython(corpus.find(({ name }) => name === 'penguins')?.value)
  return [
    { heading: 'Names, Python and small readers' },
    {
      columns: ['the same documents', "share of compact JSON's tokens"],
      rows: [
        ['dense', share((value) => encodeDense(value))],
        ['dense with names', share((value) => encodeDense(value, { names: true }))],
        ['pack', share((value) => pack(value).payload)],
        ["pack with reader: 'small'", share((value) => pack(value, { reader: 'small' }).payload)],
      ],
    },
    {
      text: `The penguins, as Python prints them, take ${(countTokens(pack(python).payload) / countTokens(python)).toFixed(2)} of their tokens.`,
    },
  ]
}
