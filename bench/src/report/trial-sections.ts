import type { Block } from '../../../packages/cli/src/report/document.js'
import { COLUMNS, type Outcome, scoreRows } from '../trial/scores.js'

/** By the name of each record in bench/trial. */
export type TrialResults = Record<'claude' | 'smollm3', Outcome[]>

export function trialSections({ claude, smollm3 }: TrialResults): Block[] {
  return [
    { heading: 'Asking instead of reading' },
    {
      text: "Claude answered questions on real responses through tools, in three settings: compact JSON, our cheapest spelling, and the README's line with a budget of 4,000 tokens. Tokens and costs are shares of JSON's. Cost is in new input tokens, on a context of the given size. bench/trial/README.md has the method and its limits.",
    },
    { columns: COLUMNS, rows: scoreRows(claude, ['all', 'new tool', 'known tool', 'needs all']) },
    {
      text: 'SmolLM3-3B was given a page or an overview of 700 tokens, and could then ask twice. Tokens and costs are shares of those with a page.',
    },
    { columns: COLUMNS, rows: scoreRows(smollm3, ['all']) },
  ]
}
