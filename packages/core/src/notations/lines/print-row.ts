import { printNonString } from '../../syntax/bare-scalar.js'
import { hasUnprintable, jsonQuote } from '../../syntax/json-quote.js'
import { END_MARKER } from '../../syntax/markers.js'
import type { Scalar } from '../../value/value.js'
import { isFragile } from '../dense/bare-text.js'
import { opensValue } from './read-hole.js'
import type { Hole, Template } from './template.js'

/** What a hole takes; `undefined` if the record lacks the field. */
export type Filling = Scalar | Scalar[] | undefined

export function printRow({ lead, holes }: Template, fillings: Filling[]): string {
  const rest = holes.slice(1).reduce((text, hole, at) => text + printHole(fillings[at + 1], hole) + hole.literal, '')
  const join = (first: string): string => trimSpaces(lead + first + holes[0].literal + rest)
  const row = join(printHole(fillings[0], holes[0]))
  return row.trim() === '' || row === END_MARKER ? join(printDelimited(fillings[0])) : row
}

function trimSpaces(text: string): string {
  let end = text.length
  while (text[end - 1] === ' ') end--
  return text.slice(0, end)
}

function printHole(filling: Filling, hole: Hole): string {
  const bare = printBare(filling, hole)
  return bare ?? printDelimited(filling)
}

/** The form that the next literal ends, or `undefined` if that would be misread. */
function printBare(filling: Filling, hole: Hole): string | undefined {
  const { literal } = hole
  if (filling === undefined) return opensValue(literal.charCodeAt(0), hole) ? undefined : ''
  if (!Array.isArray(filling)) {
    const text = typeof filling === 'string' ? filling : printNonString(filling)
    const readable = typeof filling !== 'string' || isBareString(text, hole)
    return readable && endsAtLiteral(text, literal) ? text : undefined
  }
  if (filling.length === 0 || (filling.length === 1 && filling[0] === null)) return undefined
  const items = filling.map((item) => {
    if (typeof item !== 'string') return printNonString(item)
    return isBareString(item, hole) && !item.includes(',') && endsAtLiteral(item, literal) ? item : jsonQuote(item)
  })
  // Quotes shield their contents from the literal, so the check sees only their first character.
  const outline = items.map((item) => (item[0] === '"' ? '"\n' : item)).join(',')
  return literal[0] !== '"' && endsAtLiteral(outline, literal) ? items.join(',') : undefined
}

/** The form that ends by itself: quotes for a string, brackets for a list, backticks for the rest. */
function printDelimited(filling: Filling): string {
  if (typeof filling === 'string') return jsonQuote(filling)
  if (!Array.isArray(filling)) return `\`${filling === undefined ? '' : printNonString(filling)}\``
  const items = filling.map((item) => {
    if (typeof item !== 'string') return printNonString(item)
    return isFragile(item) || /["[\],]/.test(item) || hasUnprintable(item) ? jsonQuote(item) : item
  })
  return `[${items.join(',')}]`
}

function isBareString(text: string, hole: Hole): boolean {
  return !isFragile(text) && text[0] !== '~' && !opensValue(text.charCodeAt(0), hole) && !hasUnprintable(text)
}

function endsAtLiteral(text: string, literal: string): boolean {
  return literal === '' || (text + literal).indexOf(literal) === text.length
}
