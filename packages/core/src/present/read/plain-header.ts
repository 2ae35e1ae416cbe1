const NAME = /^[\p{L}_#%@][\p{L}\p{N}_ .:()%#/?-]{0,59}$/u
/** A hash, a path or a file's name: a value, although it starts with a letter. */
const VALUE = /^[a-f\d]{7,}$|\..*\/|\/.*[./]/
const MOST_WORDS = 6

/** `ORD-0042` is `A-9`, and `Ada King` is `Aa Aa`. */
function shapeOf(cell: string): string {
  return cell
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/[\p{Ll}\p{Lo}]+/gu, 'a')
    .replace(/\d+/g, '9')
}

/**
 * Whether the first row names the columns, beyond doubt. Every cell of it must be a name that is unlike the values
 * below it, and the table must show a difference in kind somewhere. Otherwise it may be the first record of a listing.
 */
export function hasPlainHeader([header = [], ...rows]: string[][]): boolean {
  const names = header.map((cell) => cell.replace(/^ /, ''))
  const columns = names.map((_, at) => rows.map((row) => row[at]?.trim() ?? '').filter((cell) => cell !== ''))
  while (names.at(-1) === '' && columns.at(-1)?.length === 0)
    [names.length, columns.length] = [names.length - 1, names.length - 1]
  if (new Set(names).size < names.length || !names.every(isName)) return false
  if (names.some((name, at) => couldBeAmong(name, columns[at]))) return false
  return columns.some(holdsNoWords) || differsInCase(names, columns)
}

function isName(cell: string): boolean {
  return NAME.test(cell) && !VALUE.test(cell) && !/ $| {2}/.test(cell) && cell.split(' ').length <= MOST_WORDS
}

/** It recurs in its column, or is built as the values are, from digits or signs as well as letters. */
function couldBeAmong(name: string, column: string[]): boolean {
  const shape = shapeOf(name)
  return column.includes(name) || (/[^Aa _]/.test(shape) && column.some((cell) => shapeOf(cell) === shape))
}

/** Numbers, dates, codes, addresses or flags, all the way down. */
function holdsNoWords(column: string[]): boolean {
  return column.length > 0 && column.every((cell) => /\d|@|:\/\/|^(?:true|false)$/i.test(cell))
}

/** `name,city` over `Ada,Oslo`. */
function differsInCase(names: string[], columns: string[][]): boolean {
  const isLower = (cell: string): boolean => /^\p{Ll}/u.test(cell)
  const differing = columns.filter((column) => column.length > 0 && !column.some(isLower))
  return names.every((name) => isLower(name) && !name.includes(' ')) && differing.length >= 2
}
