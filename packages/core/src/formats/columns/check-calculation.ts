import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import type { FilterText } from '../../syntax/filter-text.js'
import type { Field } from '../options.js'

/** To jq, any text is greater than any number, and adding texts joins them. So a calculation on text fails without a word. */
export function checkCalculation(filter: FilterText, fields: readonly Field[], takesTypes: boolean): void {
  for (const { name, doubt, isText } of fields) {
    const uses = isText || doubt ? filter.usesOf(name).filter(({ after }) => !CONVERTED.test(after)) : []
    const meetsNumber = uses.some(({ before, after }) => NUMBER_BEFORE.test(before) || NUMBER_AFTER.test(after))
    if (!meetsNumber && !(doubt && uses.length > 0 && filter.calculates)) continue
    const [asNumber, asText] = ['number', 'string'].map((type) => `--types ${quoteInput(`${name}=${type}`)}`)
    throw new ToonsmithError({
      code: 'BAD_FILTER',
      problem: `The filter calculates with ${quoteInput(name)}, which is text${doubt ? `: ${doubt}` : ''}`,
      expected: 'numbers, since jq would compare or join the text without a word',
      hint: takesTypes
        ? `Say what it holds: ${asNumber}, or ${asText}.`
        : `Convert it in the filter, for example: (.[${JSON.stringify(name)}] | tonumber?)`,
    })
  }
}

/** The filter itself makes a number of it, or takes its length. */
const CONVERTED = /^\s*\|(?:[^<>=+*/]*?\btonumber|\s*length)\b/
const NUMBER_AFTER = /^\s*(?:[<>]=?|[=!]=|\*=?)\s*-?\.?\d/
const NUMBER_BEFORE = /(?<![\w$])\d[\d.]*\s*(?:[<>]=?|[=!]=|\*)\s*$/
