import { isDeepStrictEqual } from 'node:util'
import type { Value } from 'toonsmith'
import { writeAs } from 'toonsmith/formats'
import { type Fields, fieldsOf, isFields, parseContainer } from '../io/json-object.js'

export const compactJson = (value: Value): string => writeAs('json', value, { indentSize: 0 })

export function textOf(block: Value): string | undefined {
  const { type, text } = fieldsOf(block)
  return type === 'text' && typeof text === 'string' ? text : undefined
}

/** The content blocks, with whatever only `structured` holds added to them once. */
export function withStructured(content: Value[], structured: Value): Value[] {
  const texts = content.map(textOf)
  const said = texts.map((text) => (text === undefined ? undefined : (parseContainer(text) ?? text)))
  const fields = Object.values(fieldsOf(structured))
  // Servers wrap what is no object: {content: "…"}, {result: […]}.
  const payload = fields.length === 1 ? fields[0] : structured
  const isSaid = (value: Value): boolean =>
    said.some((each) => isDeepStrictEqual(each, value)) ||
    texts.includes(typeof value === 'string' ? value : compactJson(value))
  const isAllBlocks = isDeepStrictEqual(payload, content) || isDeepStrictEqual(payload, said)
  if (
    isSaid(structured) ||
    isSaid(payload) ||
    isAllBlocks ||
    said.some((each) => isFields(each) && holds(each, structured))
  )
    return content

  const text =
    typeof payload === 'string' && /^(?:content|text|result|output)$/.test(Object.keys(fieldsOf(structured))[0] ?? '')
      ? payload
      : compactJson(structured)
  // A block that holds a part of it gives way to the whole.
  const isPart = (each: Value | undefined): boolean =>
    typeof each === 'object' &&
    (fields.some((field) => isDeepStrictEqual(field, each)) || (isFields(structured) && holds(structured, each)))
  const part = said.findIndex(isPart)
  return part < 0 ? [...content, { type: 'text', text }] : content.with(part, { ...fieldsOf(content[part]), text })
}

function holds(whole: Fields, part: Value): boolean {
  return (
    isFields(part) &&
    Object.keys(part).every((key) => Object.hasOwn(whole, key) && isDeepStrictEqual(whole[key], part[key]))
  )
}
