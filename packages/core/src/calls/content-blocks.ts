import type { Value } from '../value/value.js'
import { fieldsOf } from '../value/value.js'

export function textOf(block: Value): string | undefined {
  const { type, text } = fieldsOf(block)
  return type === 'text' && typeof text === 'string' ? text : undefined
}

export function textsOf({ content }: { content?: Value }): string[] {
  return Array.isArray(content) ? content.flatMap((block) => textOf(block) ?? []) : []
}

/** The text of a text block, or of an embedded resource. */
export function wordsIn(block: Value): string | undefined {
  const { type, resource } = fieldsOf(block)
  const { text } = fieldsOf(resource)
  return type === 'resource' && typeof text === 'string' ? text : textOf(block)
}

/** `block` with other text. */
export function withWords(block: Value, text: string): Value {
  const fields = fieldsOf(block)
  if (text === wordsIn(block)) return block
  return fields.type === 'text' ? { ...fields, text } : { ...fields, resource: { ...fieldsOf(fields.resource), text } }
}

/** A block's text for joining with that of others: a resource's comes under its address. */
export function headedWords(block: Value): string | undefined {
  const words = wordsIn(block)
  return words === textOf(block) ? words : `${fieldsOf(fieldsOf(block).resource).uri}\n${words}`
}

export function audienceOf(block: Value): Value[] {
  const { audience } = fieldsOf(fieldsOf(block).annotations)
  return Array.isArray(audience) ? audience : []
}

export function reachesModel(block: Value): boolean {
  return audienceOf(block).length === 0 || audienceOf(block).includes('assistant')
}

/** What is meant for a person, alone or as well, is not ours to change. */
export function isForModelOnly(block: Value): boolean {
  return audienceOf(block).every((role) => role === 'assistant')
}
