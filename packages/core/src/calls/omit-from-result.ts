import { parseContainer } from '../formats/json/read-json.js'
import type { Selector } from '../present/omit/selector.js'
import { equalValues } from '../value/equal-values.js'
import { normalize } from '../value/normalize.js'
import { fieldsOf, isObject, type Value, type ValueObject } from '../value/value.js'
import type { Outcome } from './call.js'
import { textsOf, withWords, wordsIn } from './content-blocks.js'
import { isPage, PAGE_KEY } from './page.js'

/** A tool's outcome in the same shape, without what `omit` and `fields` take. It is the very one if they take nothing. */
export function omitFrom(outcome: Outcome, selector: Selector): Outcome {
  if (selector.isIdle) return outcome
  if ('result' in outcome) {
    const result = omitFromResult(outcome.result, selector)
    return result === outcome.result ? outcome : { result }
  }
  const { value: given } = outcome
  const whole = normalize(isPage(given) ? given.rows : given, { asJson: true })
  const value = ofValueOrText(whole, selector)
  if (value === whole) return outcome
  return { value: isPage(given) ? { ...given, rows: value } : value }
}

const ofValueOrText = (value: Value, selector: Selector): Value =>
  typeof value === 'string' ? selector.ofText(value) : selector.ofValue(value)

function omitFromResult(result: ValueObject, selector: Selector): ValueObject {
  const { content, structuredContent: structured } = result
  const blocks = [content ?? []].flat().map((block) => omitFromBlock(block, selector))
  const kept = structured === undefined ? undefined : omitFromStructured(structured, result, selector)
  const isSame = kept === structured && [content ?? []].flat().every((block, at) => block === blocks[at])
  return isSame ? result : { ...result, content: blocks, ...(kept !== undefined && { structuredContent: kept }) }
}

function omitFromBlock(block: Value, selector: Selector): Value {
  const words = wordsIn(block)
  if (words !== undefined) return withWords(block, selector.ofText(words))
  const { blob, ...resource } = fieldsOf(fieldsOf(block).resource)
  const text =
    typeof blob === 'string' && /json|yaml|xml|^text/.test(`${resource.mimeType}`) ? textOfBlob(blob) : undefined
  const kept = text === undefined ? undefined : selector.ofText(text)
  return kept === undefined || kept === text ? block : { ...fieldsOf(block), resource: { ...resource, text: kept } }
}

const textOfBlob = (base64: string): string =>
  new TextDecoder().decode(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)))

/** Servers wrap what is no object, as in `{result: […]}`. Paths are then meant for what the text shows, inside that key. */
function omitFromStructured(structured: Value, result: ValueObject, selector: Selector): Value {
  const isOfPage = PAGE_KEY in fieldsOf(result._meta) && 'rows' in fieldsOf(structured)
  const [key, another] = isOfPage ? ['rows'] : Object.keys(fieldsOf(structured))
  const isWrapper =
    isObject(structured) &&
    key !== undefined &&
    another === undefined &&
    !selector.leadsThrough(key) &&
    !textsOf(result).some((text) => equalValues(parseContainer(text), structured))
  if (!isWrapper || (typeof structured[key] !== 'string' && typeof structured[key] !== 'object'))
    return selector.ofValue(structured)
  const inner = ofValueOrText(structured[key], selector)
  return selector.without(inner === structured[key] ? structured : { ...structured, [key]: inner })
}
