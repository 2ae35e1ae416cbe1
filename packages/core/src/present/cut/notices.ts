import { plural, quoteInput, withCommas } from '../../errors/quote-input.js'
import type { Cut } from './shorten.js'

/** `showing 1–20 of 200 items; next: offset=20` */
export function pageNotice(
  { path, offset, shown, total }: Omit<Cut, 'kind'>,
  noun: string,
  promisesNext: boolean,
): string {
  const where = path === '$' || path === noun ? '' : `${path}: `
  const all = `${withCommas(total)} ${noun}`
  if (offset >= total) return `${where}offset=${offset} is past the end of ${all}`
  const onward = onwardFrom(offset + shown, promisesNext)
  return `${where}showing ${withCommas(offset + 1)}–${withCommas(offset + shown)} of ${all}${offset + shown < total ? onward : ''}`
}

export const onwardFrom = (offset: number, promisesNext: boolean): string =>
  promisesNext ? `; next: offset=${offset}` : '; ask for less to see the others'

/** `body cut: 400 of 9,120 characters` */
export function cutNotice({ kind, path, offset, shown, total, missing }: Cut): string {
  // No key is written like this, since one with a space is quoted.
  const name = path === '$' ? 'top level' : path
  const all = plural(total, kind.slice(0, -1))
  if (shown === 0 && kind === 'characters') return `${name} left out: ${all}`
  return `${name} cut: ${withCommas(shown)} of ${all}${kind !== 'characters' ? ' shown' : offset > 0 ? `, around the match at ${withCommas(offset)}` : ''}${missing ? `, without ${missing.map(quoteInput).join(', ')}` : ''}`
}
