import { badOption, checkOptions, wholeNumber } from '../errors/bad-option.js'
import { withCommas } from '../errors/quote-input.js'
import type { Window } from '../present/cut/pager.js'
import { fieldsOf, getOwn } from '../value/value.js'
import type { CallSettings } from './call.js'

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

/**
 * The rows to show, and how to tell of them.
 *
 * @param call Absent where the handler's arguments are not ours to read, so that a cut page cannot be continued.
 */
export function windowOn(
  page: Page,
  offsetName: string,
  call: CursorCall | undefined,
): { rows: readonly unknown[]; window: Window } {
  const { offset, total, nextCursor } = page
  const rows = offset === undefined ? page.rows.slice(call?.skip) : page.rows
  const of = (noun: string): string => (total === undefined ? noun : `of ${withCommas(total)} ${noun}`)
  if (offset !== undefined) {
    const notice: Window['notice'] = (passed, noun) => {
      const next = offset + passed
      if (rows.length === 0)
        return `${offsetName}=${offset} is past the end ${total === undefined ? `of the ${noun}` : of(noun)}`
      const onward =
        passed < rows.length || next < (total ?? Number.POSITIVE_INFINITY) ? `; next: ${offsetName}=${next}` : ''
      return `showing ${withCommas(offset + 1)}–${withCommas(next)} ${of(noun)}${onward}`
    }
    return { rows, window: { notice } }
  }
  const nextOf = (cursor: string): string => `next: ${call?.name ?? 'cursor'}=${JSON.stringify(cursor)}`
  const notice: Window['notice'] = (passed, noun) => {
    const showing = `showing ${withCommas(passed)} ${of(noun)}`
    if (passed < rows.length)
      return `${showing}; ${call ? nextOf(`skip${call.skip + passed}~${call.cursor}`) : 'ask for less to see the others'}`
    return `${showing}; ${nextCursor ? nextOf(OUR_CURSOR.test(nextCursor) && call ? `skip0~${nextCursor}` : nextCursor) : 'there are no more'}`
  }
  return { rows, window: { notice } }
}
