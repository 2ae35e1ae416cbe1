import { parseContainer } from '../formats/json/read-json.js'
import { writeJson } from '../formats/json/write-json.js'
import { equalValues } from '../value/equal-values.js'
import type { Value } from '../value/value.js'
import { isObject } from '../value/value.js'
import { reachesModel, textOf } from './content-blocks.js'

/** The content blocks, and one more for whatever only `structured` holds. */
export function withStructured(content: Value[], structured: Value): Value[] {
  const texts = content.filter(reachesModel).flatMap((block) => textOf(block) ?? [])
  const parsed = texts.map((text) => parseContainer(text) ?? text)
  const containers = parsed.filter((each) => typeof each === 'object')
  const isInText = (value: Value): boolean => {
    const asText = typeof value === 'string' ? value : writeJson(value)
    if (texts.includes(asText) || [content, parsed, containers, ...containers].some((each) => equalValues(each, value)))
      return true
    // JSON after a line of prose. Something short could be there by chance.
    const spellings = typeof value === 'object' && asText.length > 8 ? [asText, writeJson(value, 2)] : []
    return spellings.some((spelling) => texts.some((text) => text.includes(spelling)))
  }
  if (isInText(structured)) return content
  if (!isObject(structured)) return [...content, { type: 'text', text: writeJson(structured) }]

  // A field is there if a block is its value, or has it: servers wrap what is no object as {content: "…"} or {result: […]}.
  const holders = [...containers, ...content.filter((block) => textOf(block) === undefined)].filter(isObject)
  const missing = Object.entries(structured).filter(
    ([key, value]) =>
      !isInText(value) && !holders.some((holder) => Object.hasOwn(holder, key) && equalValues(holder[key], value)),
  )
  if (missing.length === 0) return content
  const [[key, value]] = missing
  const isWrapper =
    Object.keys(structured).length === 1 && typeof value === 'string' && /^(?:content|text|result|output)$/.test(key)
  return [...content, { type: 'text', text: isWrapper ? value : writeJson(Object.fromEntries(missing)) }]
}
