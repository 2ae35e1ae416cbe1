import { oneOf } from '../errors/bad-option.js'
import { searchText } from './ask/search.js'
import type { Excerpt } from './cut/excerpts.js'
import { bothEnds, fromOffset, unusualExcerpts } from './cut/excerpts.js'
import { largestFit } from './cut/largest-fit.js'
import { countingLimit, type Draft, type Job } from './draft.js'
import { Frame } from './frame.js'
import { legendLines } from './legends.js'
import type { NotData } from './read/interpret.js'
import { cheapest, type Spelling } from './spellings.js'
import { type FoldedText, foldText, prepareToFold } from './text/fold-text.js'

/** Writes a text: folded where that is allowed and pays, and cut if it is over budget. */
export function draftText(given: string, what: NotData, job: Job): Draft {
  const { options, policy, count, directions } = job
  const mayFold = policy.fold && what.kind === 'text'
  const prepared = mayFold ? prepareToFold(given, count) : undefined
  const found = options.search === undefined ? undefined : searchText(prepared?.searchable ?? given, options.search)
  const input = found?.value ?? prepared?.text ?? given
  const asked = oneOf('keep', options.keep ?? policy.cut, ['start', 'ends', 'unusual'])
  // An answer is paged.
  const keep = found || options.offset ? 'start' : asked
  const isSaidEmpty = given === '' && !found && policy.saysEmpty !== 'never'
  const frame = frameFor(
    job,
    found?.notes ?? (isSaidEmpty ? ['The result is empty.'] : prepared?.notice ? [prepared.notice] : []),
  )
  const { budget, offset } = frame
  const total = input.length
  const limit = countingLimit(budget)

  const excerpts: Record<typeof keep, (size: number) => Excerpt> = {
    start: (size) => fromOffset(input, offset, size, options.promisesNext),
    ends: (size) => bothEnds(input, size),
    unusual: unusualExcerpts(input),
  }

  const render = (size: number): Draft => {
    const { pieces, shown, notice } = excerpts[keep](size)
    const { text: payload, parts } = prepared === undefined ? unfolded(pieces) : foldPieces(pieces, job, limit)
    const truncated = offset + shown < total
    const hasNext = truncated && keep === 'start'
    const notices = [
      ...(truncated || offset > 0 ? [notice] : []),
      ...(truncated && directions ? [directions({ payload, hasNext })] : []),
      ...legendLines(parts, job),
    ]
    const spelling = prepared === undefined || payload === given ? 'input' : 'folded'
    return {
      text: frame.around(notices, payload),
      payload,
      notation: 'text',
      truncated,
      omitted: truncated ? [{ kind: 'characters', path: '$', offset, shown, total }] : [],
      ...(hasNext && { nextOffset: offset + shown }),
      ...(policy.fold && { parts }),
      spelling,
      considered: [{ notation: spelling, text: payload }],
    }
  }
  if (options.maxTokens === undefined) return render(total)

  const counted = (size: number): Draft & { tokens: number } => {
    const draft = render(size)
    return { ...draft, tokens: count(draft.text, limit) }
  }
  const whole = counted(total)
  if (whole.tokens <= budget) return whole
  const least = counted(0)
  if (least.tokens > budget) throw frame.tooSmall(Math.min(least.tokens, whole.tokens))
  return largestFit({ size: 0, attempt: least }, total - offset, budget, counted, Math.ceil(budget / 50)).attempt
}

function frameFor({ options, policy, notes }: Job, more: string[]): Frame {
  const { maxTokens, offset, summary } = options
  const words = policy.framesText ? { ...options, summary: summary === 'auto' ? undefined : summary } : {}
  return new Frame({ ...words, maxTokens, offset }, [...notes, ...more])
}

const unfolded = (pieces: string[]): FoldedText => ({ text: pieces.join(''), parts: [] })

function foldPieces(pieces: string[], job: Job, limit: number): FoldedText {
  const each = pieces.map((piece) => foldText(piece, job.options, job.count, limit))
  const folded = { text: each.map(({ text }) => text).join(''), parts: each.flatMap(({ parts }) => parts) }
  const legends = job.policy.writes === 'document' ? legendLines(folded.parts, job) : []
  if (legends.length === 0) return folded
  const spellings: (Spelling & FoldedText)[] = [
    { ...folded, notation: 'folded', surcharge: job.count(`${legends.join('\n')}\n`) },
    { ...unfolded(pieces), notation: 'input' },
  ]
  return cheapest(spellings, job.count)
}
