import { wordsOf } from '../../value/words.js'

/** The mark before the decimals. The other one may part the thousands. */
export type DecimalMark = '.' | ','

/** A number as people write it. */
export interface Amount {
  /** In JSON's syntax, with the digits that it had. */
  token: string
  hasThousands: boolean
  /** Whether it has something that a number cannot keep: a currency, `%`, a plus, a leading zero, brackets or spaces. */
  isDressed: boolean
}

/** A capital E is a spreadsheet's, which may have rounded a long id to write it. */
const amountWith = (mark: string, thousands: string): RegExp =>
  new RegExp(
    `^(?:(\\d*)|([1-9]\\d{0,2}(?:[${thousands} \\u00a0\\u202f']\\d{3})+))(?:[${mark}](\\d+))?(e[+-]\\d{1,3})?$`,
  )
const AMOUNT = { '.': amountWith('.', ','), ',': amountWith(',', '.') }
const DRESSED = /^(\()?([-+\u2212]?)(?:\p{Sc} ?)?([-+\u2212]?)([\d.,].*?)(?: ?[\p{Sc}%])?(\))?$/u

export function readAmount(cell: string, mark: DecimalMark): Amount | undefined {
  const [, open, before = '', after = '', body = '', close] = DRESSED.exec(cell) ?? []
  const [found, plain, grouped, fraction, exponent = ''] = AMOUNT[mark].exec(body) ?? []
  const sign = before + after
  if (!found || (!plain && !grouped && !fraction) || sign.length > 1 || !open !== !close) return undefined
  const whole = (grouped?.replace(/\D/g, '') ?? plain).replace(/^0+/, '') || '0'
  const minus = open || (sign !== '' && sign !== '+') ? '-' : ''
  return {
    token: `${minus}${whole}${fraction ? `.${fraction}` : ''}${exponent}`,
    hasThousands: grouped !== undefined,
    isDressed: cell !== minus + body || (grouped ? /[^\d.,]/.test(grouped) : whole !== plain),
  }
}

const AMOUNTS = new Set(
  `amount amt avg balance budget charge cost credit debit discount duration fare fee height income interest latitude lat
  length lng lon longitude margin mean paid payment pct percent price profit qty quantity rate rating ratio revenue salary
  sales score subtotal sum tax temp temperature tip total value vat wage weight width`.split(/\s+/),
)
const CODES = new Set(
  'chapter code id isbn mobile phone postcode release rev revision section sku tel telephone ver zip'.split(' '),
)

/** What a column's or a key's name says of values that could be either. */
export function meaningOfName(name: string): 'amount' | 'code' | undefined {
  const words = wordsOf(name).flatMap((word) => [word.replace(/s$/, ''), word])
  if (words.slice(-2).some((word) => CODES.has(word))) return 'code'
  const last = words.findLast((word) => word === 'version' || AMOUNTS.has(word))
  return last === undefined ? undefined : last === 'version' ? 'code' : 'amount'
}
