import { isDeepStrictEqual } from 'node:util'
import type { Value } from 'toonsmith'
import { writeAs } from 'toonsmith/formats'
import { fieldsOf, isFields, parseContainer } from '../io/json-object.js'

export const compactJson = (value: Value): string => writeAs('json', value, { indentSize: 0 })

export function textOf(block: Value): string | undefined {
  const { type, text } = fieldsOf(block)
  return type === 'text' && typeof text === 'string' ? text : undefined
}

/** The content blocks, and one more for whatever only `structured` holds. */
export function withStructured(content: Value[], structured: Value): Value[] {
  const texts = content.flatMap((block) => textOf(block) ?? [])
  const parsed = texts.map((text) => parseContainer(text) ?? text)
  const containers = parsed.filter((each) => typeof each === 'object')
  const isSaid = (value: Value): boolean => {
    const asText = typeof value === 'string' ? value : compactJson(value)
    if (
      texts.includes(asText) ||
      [content, parsed, containers, ...containers].some((each) => isDeepStrictEqual(each, value))
    )
      return true
    // JSON after a line of prose. Something short could be there by chance.
    const spellings = typeof value === 'object' && asText.length > 8 ? [asText, writeAs('json', value)] : []
    return spellings.some((spelling) => texts.some((text) => text.includes(spelling)))
  }
  if (isSaid(structured)) return content
  if (!isFields(structured)) return [...content, { type: 'text', text: compactJson(structured) }]

  // A field is there if a block is its value, or has it: servers wrap what is no object as {content: "…"} or {result: […]}.
  const holders = [...containers, ...content.filter((block) => textOf(block) === undefined)].filter(isFields)
  const unsaid = Object.entries(structured).filter(
    ([key, value]) =>
      !isSaid(value) && !holders.some((holder) => Object.hasOwn(holder, key) && isDeepStrictEqual(holder[key], value)),
  )
  if (unsaid.length === 0) return content
  const [[key, value]] = unsaid
  const isWrapper =
    Object.keys(structured).length === 1 && typeof value === 'string' && /^(?:content|text|result|output)$/.test(key)
  return [...content, { type: 'text', text: isWrapper ? value : compactJson(Object.fromEntries(unsaid)) }]
}
