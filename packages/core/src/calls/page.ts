import { badOption, checkOptions, wholeNumber } from '../errors/bad-option.js'
import { withCommas } from '../errors/quote-input.js'
import type { Window } from '../present/cut/pager.js'
import { fieldsOf, getOwn } from '../value/value.js'
import type { Call, CallSettings } from './call.js'

/** Where a page stands in something larger: by its offset, or by the cursor that follows it. */
export type PagePlace =
  | { offset: number | undefined; total?: number; nextCursor?: never }
  | { nextCursor: string | null | undefined; total?: number; offset?: never }

/** What `page` returns. It is plain data, which a program may read. */
export type Page<Row = unknown> = { rows: readonly Row[]; toonsmith: 'page' } & PagePlace

/**
 * Says that a handler has fetched one page of something larger. Whatever the budget cuts from it, the notices lead to
 * every row exactly once.
 *
 * @example
 * wrapTool(({ offset }) => page(db.list(offset, 100), { offset, total }), { offsetFrom: 'offset' })
 */
export function page<Row>(rows: readonly Row[], place: PagePlace): Page<Row> {
  checkOptions(place, 'place')
  const example = 'page(rows, { offset: 200, total: 1000 }), or page(rows, { nextCursor })'
  if (!Array.isArray(rows)) throw badOption('rows', rows, 'a list', example)
  if ('offset' in place === 'nextCursor' in place)
    throw badOption('place', place, 'either offset or nextCursor', example)
  const total = place.total === undefined ? undefined : wholeNumber('total', place.total, 0, 1000)
  if ('offset' in place)
    return { toonsmith: 'page', rows, offset: wholeNumber('offset', place.offset ?? 0, 0, 200), total }
  if (typeof (place.nextCursor ?? '') !== 'string')
    throw badOption(
      'nextCursor',
      place.nextCursor,
      'a string, or nothing on the last page',
      'nextCursor: String(lastId)',
    )
  return { toonsmith: 'page', rows, nextCursor: place.nextCursor || null, total }
}

export const isPage = (result: unknown): result is Page =>
  Object(result).toonsmith === 'page' && Array.isArray(Object(result).rows)

/** A tool may have an `offset` that it applies itself, so only one that was named is ours to use. Such a tool pages. */
export function withOffset(settings: CallSettings, args: unknown): CallSettings {
  const { offsetFrom, keep = 'start' } = settings
  if (offsetFrom === undefined) return settings
  const asked = getOwn(fieldsOf(args), offsetFrom) ?? undefined
  return { ...settings, keep, ...(asked !== undefined && { offset: wholeNumber(offsetFrom, Number(asked), 0, 20) }) }
}

/** The cursor that a call came with. */
export interface CursorCall {
  /** With the handler's own cursor in place of ours. */
  args: unknown
  /** Of the argument. */
  name: string
  cursor: string
  /** The rows of that cursor's page that the model has had. */
  skip: number
}

/** A cursor leads only to the start of a page. So after a cut, the model gets the same cursor behind a number of rows to skip. */
const OUR_CURSOR = /^skip(\d{1,9})~(.*)$/s
const CURSOR_NAME = /cursor|page_?token|next_?token|^after$/i

export function takeCursor(args: unknown, cursorFrom?: string): CursorCall {
  const entries = Object.entries(fieldsOf(args))
  const isCursor = ([key]: [string, unknown]): boolean =>
    cursorFrom === undefined ? CURSOR_NAME.test(key) : key === cursorFrom
  const [name = cursorFrom ?? 'cursor', given] = entries.find(isCursor) ?? []
  const [, skip, cursor] = OUR_CURSOR.exec(typeof given === 'string' ? given : '') ?? []
  if (skip === undefined) return { args, name, cursor: `${given ?? ''}`, skip: 0 }
  const others = Object.fromEntries(entries.filter(([key]) => key !== name))
  return { args: cursor === '' ? others : { ...others, [name]: cursor }, name, cursor, skip: Number(skip) }
}

/** All that the notice of a page is written from. It is plain data, so it can travel with a finished result. */
export interface PageFacts {
  offset?: number
  total?: number
  nextCursor?: string | null
  /** How many rows there were to show. */
  size: number
  /** The one that takes the next offset or cursor. */
  argument: string
  /** Absent where the handler's arguments are not ours to read, so that a cut page cannot be continued. */
  from?: Pick<CursorCall, 'cursor' | 'skip'>
  noun?: string
}

/** The key of a finished result's `_meta` under which `wrapTool` tells a wrapped server or a proxy of its page. */
export const PAGE_KEY = 'toonsmith/page'

/** The rows that the model has not had, and where they stand. */
export function openPage(
  page: Page,
  { settings, cursor }: Pick<Call, 'settings' | 'cursor'>,
): { rows: readonly unknown[]; facts: PageFacts } {
  const { offset, total, nextCursor } = page
  // One that was stored has been opened.
  if ('facts' in page) return { rows: page.rows, facts: page.facts as PageFacts }
  const rows = offset === undefined ? page.rows.slice(cursor?.skip) : page.rows
  const argument = offset === undefined ? (cursor?.name ?? 'cursor') : (settings.offsetFrom ?? 'offset')
  const from = offset === undefined && cursor ? { cursor: cursor.cursor, skip: cursor.skip } : undefined
  return { rows, facts: { offset, total, nextCursor, size: rows.length, argument, from, noun: settings.noun } }
}

export function windowOf({ offset, total, nextCursor, size, argument, from, noun: own }: PageFacts): Window {
  const of = (noun: string): string => (total === undefined ? noun : `of ${withCommas(total)} ${noun}`)
  const byOffset = (start: number, passed: number, noun: string): string => {
    const next = start + passed
    if (size === 0) return `${argument}=${start} is past the end ${total === undefined ? `of the ${noun}` : of(noun)}`
    const onward = passed < size || next < (total ?? Number.POSITIVE_INFINITY) ? `; next: ${argument}=${next}` : ''
    return `showing ${withCommas(start + 1)}–${withCommas(next)} ${of(noun)}${onward}`
  }
  const nextOf = (cursor: string): string => `next: ${argument}=${JSON.stringify(cursor)}`
  const byCursor = (passed: number, noun: string): string => {
    const showing = `showing ${withCommas(passed)} ${of(noun)}`
    if (passed < size)
      return `${showing}; ${from ? nextOf(`skip${from.skip + passed}~${from.cursor}`) : 'ask for less to see the others'}`
    return `${showing}; ${nextCursor ? nextOf(OUR_CURSOR.test(nextCursor) && from ? `skip0~${nextCursor}` : nextCursor) : 'there are no more'}`
  }
  return {
    notice: (passed, noun) =>
      offset === undefined ? byCursor(passed, own ?? noun) : byOffset(offset, passed, own ?? noun),
  }
}

/** What goes beside any answer about the first so many rows of a page, unless they are all that there is. */
export function scopeOf(facts: PageFacts, rows: number): string | undefined {
  const { offset, total, nextCursor, size, from } = facts
  const isFirst = offset === undefined ? !from?.cursor && !from?.skip : offset === 0
  const isLast = rows === size && (offset === undefined ? !nextCursor : rows === total)
  return isFirst && isLast ? undefined : `This covers one page only: ${windowOf(facts).notice(rows, 'items')}`
}
