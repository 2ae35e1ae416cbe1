import { wordsOf } from '../../value/words.js'

/** The mark before the decimals. The other one may part the thousands. */
export type DecimalMark = '.' | ','

/** A number as people write it. */
export interface Amount {
  /** In JSON's syntax, with the digits that it had. */
  token: string
  hasThousands: boolean
  /** Whether it has something that a number cannot keep, or that a code has too: a currency, `%`, a plus, a leading zero. */
  isDressed: boolean
}

const amountWith = (mark: string, thousands: string): RegExp =>
  new RegExp(
    `^(?:(\\d*)|([1-9]\\d{0,2}(?:[${thousands} \\u00a0\\u202f']\\d{3})+))(?:[${mark}](\\d+))?([eE][+-]\\d{1,3})?$`,
  )
const AMOUNT = { '.': amountWith('.', ','), ',': amountWith(',', '.') }
/** Around the digits: brackets or a sign on either side for a minus, and a currency or a percent sign. */
const DRESSED = /^(\()?([-+\u2212]?)(\p{Sc} ?)?([-+\u2212]?)([\d.,].*?)( ?[\p{Sc}%])?(-)?(\))?$/u
/** From here on a spreadsheet writes an exponent by itself, and so may have rounded a long id. */
const ROUNDED_ID = /^E\+(?:1[1-9]|[2-9]\d)/

export function readAmount(cell: string, mark: DecimalMark): Amount | undefined {
  const [, open, first = '', currency, second = '', body = '', unit, last = '', close] = DRESSED.exec(cell) ?? []
  const [found, plain, grouped, fraction, exponent = ''] = AMOUNT[mark].exec(body) ?? []
  const sign = first + second + last
  if (!found || (!plain && !grouped && !fraction) || sign.length > 1 || !open !== !close) return undefined
  const whole = (grouped?.replace(/\D/g, '') ?? plain).replace(/^0+/, '') || '0'
  const minus = open || (sign !== '' && sign !== '+') ? '-' : ''
  // Without decimals, `(12)` may be a footnote, `12-` a range and `2 500` a telephone number.
  const isOdd = !fraction && Boolean(open || last || /[^\d.,]/.test(grouped ?? ''))
  return {
    token: `${minus}${whole}${fraction ? `.${fraction}` : ''}${exponent}`,
    hasThousands: /[.,]/.test(grouped ?? ''),
    isDressed: Boolean(currency || unit) || sign === '+' || /^0\d/.test(body) || isOdd || ROUNDED_ID.test(exponent),
  }
}

const AMOUNTS = new Set(
  `amount amt avg balance budget charge cost credit debit delay discount duration fare fee height income interest interval
  latitude lat length lng lon longitude margin mean paid payment pct percent price profit qty quantity rate rating ratio
  revenue salary sales score subtotal sum tax temp temperature threshold timeout tip total value vat wage weight width
  betrag preis saldo summe umsatz montant prix importe precio importo prezzo bedrag prijs`.split(/\s+/),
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
