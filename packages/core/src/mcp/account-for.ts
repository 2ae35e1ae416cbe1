import { mainBlockOf } from '../adapters/blocks.js'
import { POLICIES } from '../present/policies.js'
import { Presenter } from '../present/presenter.js'
import type { Interpretation, Reason } from '../present/read/interpret.js'
import { saysCut } from '../syntax/own-words.js'
import type { Counter } from '../tokens/counter.js'
import type { ValueObject } from '../value/value.js'
import { isForModelOnly, textOf, textsOf, wordsIn } from './content-blocks.js'
import type { Rewritten } from './result-rewriter.js'

export type ResultKind = 'data' | 'text' | 'file'

/** Why a result cost what it did before. */
export type NoSaving = Reason | 'disabled' | 'app' | 'for-user' | 'error' | 'fold-off' | 'no-cheaper' | 'no-text'

export interface Account {
  kind?: ResultKind
  reason?: NoSaving
  foldable?: number
  cut?: true
}

export function kindOf(what: Interpretation): ResultKind {
  if (what.kind === 'data') return 'data'
  return what.kind === 'text' || what.reason === 'raw' ? 'text' : 'file'
}

/**
 * For the log: what a result mostly is, why nothing was saved if so, and what folding would add.
 *
 * @param isFolding Whether folding was on.
 */
export function accountFor(
  result: ValueObject,
  { shown, origin, left }: Rewritten,
  isFolding: boolean,
  count: Counter,
): Account {
  const main = mainBlockOf(Array.isArray(result.content) ? result.content : [])
  const text = wordsIn(main)
  if (text === undefined) return shown === result ? { reason: left ?? 'no-text' } : {}
  const presenter = new Presenter(POLICIES.proxy, { count })
  const folding = { fold: true, legend: false }
  const reading = presenter.read({ text, source: textOf(main) === undefined ? 'file' : (origin ?? 'pipe') }, folding)
  const { what } = reading
  const kind = kindOf(what)
  const isUnchanged = Array.isArray(shown.content) && shown.content.includes(main)
  if (!isUnchanged) return textsOf(shown).some(saysCut) && !saysCut(text) ? { kind, cut: true } : { kind }
  const excuse = left ?? (result.isError === true ? 'error' : isForModelOnly(main) ? undefined : 'for-user')
  if (excuse !== undefined) return { kind, reason: excuse }
  const foldable =
    isFolding || what.kind === 'verbatim' ? 0 : count(text) - presenter.present(reading, folding).packed().tokens
  if (foldable > 0) return { kind, reason: 'fold-off', foldable }
  return { kind, reason: what.kind === 'data' ? 'no-cheaper' : what.reason }
}
