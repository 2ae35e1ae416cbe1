import { wordsIn } from '../../calls/content-blocks.js'
import { writeJson } from '../../formats/json/write-json.js'
import { fieldsOf, isObject, type Value, type ValueObject } from '../../value/value.js'

export interface ToolCall {
  id: string
  tool: string
  args: ValueObject
}

export interface ToolAnswer {
  /** That of its call. */
  id: string
  /** If the result names it. */
  tool?: string
  texts: string[]
  images: number
  isError: boolean
  /** Set if the agent sent the texts inside something of its own. */
  wrapping?: { asSent: string; around(texts: string[]): string }
}

export type Step = ToolCall | ToolAnswer

/** One message or event of a conversation, as far as tools are concerned. */
export interface Turn {
  steps: Step[]
}

export const listOf = (value: Value | undefined): ValueObject[] => (Array.isArray(value) ? value.filter(isObject) : [])

/** Some APIs give the arguments as an object, and some as the text of one. */
export function callOf(id: Value | undefined, tool: Value | undefined, args: Value | undefined): ToolCall {
  return { id: String(id), tool: String(tool), args: fieldsOf(typeof args === 'string' ? parseOrNothing(args) : args) }
}

export function parseOrNothing(json: string): Value | undefined {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

/** A result's content is a string, or a list of blocks. A log may also hold a value, which the model got as JSON. */
export function contentOf(content: Value | undefined): Pick<ToolAnswer, 'texts' | 'images'> {
  if (typeof content === 'string') return { texts: [content], images: 0 }
  if (content === undefined || content === null) return { texts: [], images: 0 }
  if (!isBlockList(content)) return { texts: [writeJson(content)], images: 0 }
  return {
    texts: content.flatMap((block) => (typeof block.text === 'string' ? block.text : (wordsIn(block) ?? []))),
    images: content.filter(({ type }) => /image/.test(`${type}`)).length,
  }
}

const BLOCK =
  /^(?:(?:input_|output_)?text|(?:input_)?image(?:_url)?|(?:input_)?(?:audio|file)|resource\w*|document|tool_reference|search_result)$/

export function isBlockList(content: Value | undefined): content is ValueObject[] {
  return Array.isArray(content) && content.every((block) => BLOCK.test(`${fieldsOf(block).type}`))
}
