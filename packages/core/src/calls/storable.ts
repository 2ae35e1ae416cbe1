import { attemptForeign } from '../errors/attempt.js'
import { writeJson } from '../formats/json/write-json.js'
import { CHANGED_FILE } from '../present/omit/selector.js'
import { counterFor } from '../tokens/count-tokens.js'
import { normalize } from '../value/normalize.js'
import { fieldsOf } from '../value/value.js'
import { type Call, isFiltered, type Outcome, outcomeOfHandler, withLinksAsText, withNote } from './call.js'
import { textsOf } from './content-blocks.js'
import { filterOutcome } from './filter-in-call.js'
import type { Keeper } from './keep/keeper.js'
import { omitFrom } from './omit-from-result.js'
import { isPage, openPage } from './page.js'
import { selectorFor } from './prepare.js'
import { type Reply, replyTo } from './reply.js'
import { originOf } from './result-parts.js'

const outputOf = (outcome: Outcome): unknown => ('value' in outcome ? outcome.value : outcome.result)

/** An output that more will follow, without what `omit` takes. */
export const interim = (call: Call, output: unknown): unknown =>
  outputOf(
    omitFrom(outcomeOfHandler(output), selectorFor({ omit: call.settings.omit, verbatim: call.settings.verbatim })),
  )

/**
 * What a chat app is to store of a tool's output: nothing that is omitted, and all that its text is written from. So
 * that text is the same whenever it is asked for, and wherever.
 *
 * @param isPlain Whether a filter's output may stand bare, where nothing is to be said beside it.
 */
export async function storable(
  call: Call,
  output: unknown,
  filter: string | undefined,
  isPlain: boolean,
): Promise<unknown> {
  const given = outcomeOfHandler(survivingJson(output))
  const filtered = filter === undefined ? given : await filterOutcome(call, given, filter)
  const answer = outputOf(filtered)
  if (isFiltered(answer)) {
    const { fields, labels, template, summary, maxTokens, tokenizer } = call.settings
    const isBare = isPlain && answer.notes.length === 0 && (fields ?? labels ?? template ?? summary) === undefined
    const fits = (): boolean =>
      counterFor(tokenizer)(writeJson(answer.value), maxTokens ?? undefined) <= (maxTokens ?? 0)
    return isBare && fits() ? answer.value : answer
  }
  const selected = omitFrom(filtered, selectorFor(call.settings))
  const value = outputOf(selected)
  if (isPage(value)) return value.offset === undefined ? { ...value, ...openPage(value, call) } : value
  const text = 'result' in selected ? textsOf(fieldsOf(selected.result)).join('\n') : value
  const isChangedFile = selected !== filtered && typeof text === 'string' && originOf(call, text) === 'file'
  return isChangedFile ? outputOf(withNote(selected, CHANGED_FILE)) : value
}

/** A date stays one, since JSON spells it as we do. A map, a set or bytes would come back as something else. */
function survivingJson(output: unknown): unknown {
  const value = normalize(output, { asJson: true })
  return value === output || output === undefined || attemptForeign(() => JSON.stringify(output)) === writeJson(value)
    ? output
    : value
}

/** The reply for a stored output, which never depends on whether the store works. */
export function replyToStored(call: Call, outcome: Outcome, keeper: Keeper): { reply: Reply; kept: unknown } {
  // What was omitted has gone, and so matches nothing.
  const { omit = [], sharedPaths = [] } = call.settings
  const settings = { ...call.settings, sharedPaths: [...sharedPaths, ...omit] }
  const reply = replyTo({ ...call, settings }, withLinksAsText(outcome), keeper)
  const writes = reply.cuts.map((place) => place.keep())
  return { reply, kept: writes.some((each) => each instanceof Promise) ? Promise.all(writes) : undefined }
}
