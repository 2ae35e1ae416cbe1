import type { Keep } from '../settings/options.js'
import { cheapest, type Spelling } from '../tokens/cheapest.js'
import { askText } from './ask/search.js'
import { digestOf } from './cut/digest/digest.js'
import type { Excerpt } from './cut/excerpts.js'
import { bothEnds, fromOffset, lineAt, linesOfFile } from './cut/excerpts.js'
import { MOST_CHARACTERS_PER_TOKEN } from './cut/fit-budget.js'
import { largestFit } from './cut/largest-fit.js'
import { countingLimit, type Draft, type Omission, omittedFields } from './draft.js'
import { Frame } from './frame.js'
import { asksQuestion, type Job } from './job.js'
import { legendLines } from './legends.js'
import type { NotData } from './read/interpret.js'
import { type FoldedText, foldText, prepareToFold } from './text/fold-text.js'

const NO_LAST_LINE_END = /\n~noeol(\n~end)$/

/** Writes a text: folded where that is allowed and pays, and cut if it is over budget. */
export function draftText(given: string, what: NotData, asked: Job): Draft {
  // A search's matches are copied into edits, so nothing in them gets a name.
  const names = asked.options.names && what.reason !== 'search' && !asksQuestion(asked.options)
  const job = { ...asked, options: { ...asked.options, names }, before: undefined, after: undefined }
  const { options, count, directions, keep } = job
  const prepared = options.fold && what.kind === 'text' ? prepareToFold(given, count) : undefined
  const found = askText(prepared?.searchable ?? given, options)
  const input = found?.value ?? prepared?.text ?? given
  const isSaidEmpty = given === '' && what.kind === 'text' && !job.isDocument
  const remark = isSaidEmpty ? 'The result is empty.' : (prepared?.notice ?? '')
  const frame = new Frame(job, options.summary === 'auto' ? undefined : options.summary, found?.notes ?? [remark])
  const { budget, offset } = frame
  const total = input.length
  const limit = countingLimit(budget)

  const render = ({ pieces, shown, notice, isPage, isDigest, isPlain }: Excerpt): Draft => {
    const truncated = offset + shown < total
    const folded = prepared === undefined || isPlain ? unfolded(pieces) : foldPieces(pieces, job, limit)
    // A model has no use for the news that a text lacks its last line end. A page that stops in mid-line is another matter.
    const isExact = job.isDocument || (truncated && isPage) || folded.parts.at(-1) !== 'folded'
    const payload = isExact ? folded.text : folded.text.replace(NO_LAST_LINE_END, '$1')
    const { parts } = folded
    const hasNext = truncated && isPage === true
    const legends = legendLines(parts, payload, job)
    const notices = [
      ...(truncated || offset > 0 ? [notice] : []),
      ...(truncated && directions ? [directions({ payload, hasNext })] : []),
      ...legends,
    ]
    const cuts: Omission[] = truncated ? [{ kind: 'characters', path: '$', offset, shown, total }] : []
    const spelling = prepared === undefined || payload === given ? 'input' : 'folded'
    return {
      text: frame.around(notices.filter(Boolean), payload),
      payload,
      notation: 'text',
      truncated,
      omitted: [...cuts, ...omittedFields(job.leftOut)],
      ...(hasNext && { nextOffset: offset + shown }),
      ...(options.fold && { parts }),
      spelling,
      cut: isDigest ? 'digest' : undefined,
      considered: [{ notation: spelling, text: payload }],
      legends,
      unshortened: () => pieces.join(''),
    }
  }
  const page = (size: number): Excerpt =>
    (what.reason === 'file' && !found ? linesOfFile : fromOffset)(input, offset, size, job.promisesNext)
  if (options.maxTokens === undefined) return render(page(total))

  const counted = (excerpt: Excerpt): Draft & { tokens: number } => {
    const draft = render(excerpt)
    return { ...draft, tokens: count(draft.text, limit) }
  }
  // Folding all of a huge text is wasted if its start alone is too much.
  const reach = (budget + 1) * MOST_CHARACTERS_PER_TOKEN
  const mayFit = total - offset <= reach || counted(page(reach)).tokens <= limit
  const whole = mayFit ? counted(page(total)) : undefined
  if (whole && whole.tokens <= budget) return whole
  const excerpt = excerptsFor(input, keep, page)
  const least = counted(excerpt(0))
  if (least.tokens > budget) throw frame.tooSmall(Math.min(least.tokens, whole?.tokens ?? least.tokens))
  const start = { size: 0, attempt: least }
  return largestFit(start, total - offset, budget, (size) => counted(excerpt(size)), Math.ceil(budget / 50)).attempt
}

/** Returns a function that gives an excerpt of about so many characters. */
function excerptsFor(text: string, keep: Keep, page: (size: number) => Excerpt): (size: number) => Excerpt {
  const ends = (size: number): Excerpt => bothEnds(text, size)
  if (keep === 'start' || keep === 'ends') return keep === 'start' ? page : ends
  const digest = digestOf(text)
  return digest === 'prose' ? (size) => withLinesNamed(page(size), text) : (digest ?? ends)
}

/** Says in a first page's notice which lines it does not show whole. */
function withLinesNamed(page: Excerpt, text: string): Excerpt {
  const [first, last] = [page.shown, text.length - 1].map((at) => lineAt(text, at))
  return { ...page, notice: page.notice.replace(/(?=;)|$/, `; lines ${first}-${last} cut`) }
}

const unfolded = (pieces: string[]): FoldedText => ({ text: pieces.join(''), parts: [] })

function foldPieces(pieces: string[], job: Job, limit: number): FoldedText {
  const each = pieces.map((piece) => foldText(piece, job, limit))
  const folded = { text: each.map(({ text }) => text).join(''), parts: each.flatMap(({ parts }) => parts) }
  const legends = job.isDocument ? legendLines(folded.parts, folded.text, job) : []
  if (legends.length === 0) return folded
  const spellings: (Spelling & FoldedText)[] = [
    { ...folded, notation: 'folded', surcharge: job.count(`${legends.join('\n')}\n`) },
    { ...unfolded(pieces), notation: 'input' },
  ]
  return cheapest(spellings, job.count)
}
