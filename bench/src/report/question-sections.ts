import type { Block } from '../../../packages/cli/src/report/document.js'
import { BUDGET, ORDERS, type QuestionCosts } from '../tokens/measure-questions.js'
import { whole } from './figures.js'

export function questionSections({ lookUp, sum }: QuestionCosts): Block[] {
  const rows = Object.entries({ 'Find the middle order': lookUp, 'Sum the totals by region': sum })
  return [
    { heading: 'Asking instead of paging' },
    {
      text: `${whole(ORDERS.length)} generated orders behind the proxy, under a budget of ${whole(BUDGET)} tokens. The counts include the first page and each call's arguments, and move by a few tokens with the random id of the result.`,
    },
    {
      columns: ['', 'asking: calls', 'tokens', 'paging: calls', 'tokens'],
      rows: rows.map(([task, { asking, paging }]) => [
        task,
        ...[asking.calls, asking.tokens, paging.calls, paging.tokens].map(whole),
      ]),
    },
  ]
}
