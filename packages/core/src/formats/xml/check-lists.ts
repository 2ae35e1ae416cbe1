import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import type { FilterText } from '../../syntax/filter-text.js'
import { isObject, isScalar, type Value } from '../../value/value.js'
import { CHILDREN } from './xml-names.js'

/** The ways in which the elements of one name stand in a value. `'item'` is a single one that has attributes. */
type Form = 'apart' | 'list' | 'single' | 'item'

const COUNTS = /^\s*\|\s*length\b/
const ITERATES = /^\s*(?:\[[-\d:]*\]|\|\s*(?:\.\[\]|map\b))/

/** XML does not say which elements are lists. A filter that takes one for a list which is none would get a wrong answer. */
export function checkLists(value: Value, filter: FilterText): void {
  for (const [name, forms] of formsIn(value)) {
    const uses = filter.usesOf(name)
    const isSingle = forms.has('single') || forms.has('item')
    const mayRepeat = forms.has('item') || forms.has('list')
    const isMissed = forms.has('apart') && uses.length > 0 && filter.usesOf(CHILDREN).length === 0
    if (!isMissed && !uses.some(({ after }) => isSingle && (COUNTS.test(after) || (mayRepeat && ITERATES.test(after)))))
      continue
    throw new ToonsmithError({
      code: 'BAD_FILTER',
      problem: isMissed
        ? `The filter would miss ${quoteInput(name)} where it stands among other elements or text, under ${CHILDREN}`
        : `The filter takes ${quoteInput(name)} for a list, but an element that occurs once is none`,
      expected: 'an element that is a list however often it occurs',
      hint: `Add --xml-list ${name}. To go through the parts of one element, use to_entries.`,
    })
  }
}

function formsIn(value: Value, forms = new Map<string, Set<Form>>(), isApart = false): Map<string, Set<Form>> {
  if (isScalar(value)) return forms
  for (const [key, child] of Object.entries(value)) {
    const hasAttributes =
      isObject(child) && Object.keys(child).some((each) => each[0] === '@' && !each.startsWith('@xml'))
    const form = isApart ? 'apart' : Array.isArray(child) ? 'list' : hasAttributes ? 'item' : 'single'
    if (!Array.isArray(value) && !/^[@#]/.test(key)) forms.set(key, (forms.get(key) ?? new Set<Form>()).add(form))
    formsIn(child, forms, key === CHILDREN || (isApart && Array.isArray(value)))
  }
  return forms
}
