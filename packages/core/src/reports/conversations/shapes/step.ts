import { wordsIn } from '../../../calls/content-blocks.js'
import { writeJson } from '../../../formats/json/write-json.js'
import { fieldsOf, isObject, type Value, type ValueObject } from '../../../value/value.js'
import type { Usage } from './usage.js'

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

/** One message or event of a conversation. */
export interface Turn {
  steps: Step[]
  /** What it says beside them. */
  words?: string
  /** Whether it is an answer of the model's, or a part of one. */
  isModels?: boolean
  requestId?: string
  /** Tells one answer from another, where it has neither words nor calls. */
  mark?: string
  /** Whether it stands for an answer that the record lacks, and that a later history may have. */
  isPlaceholder?: boolean
  /** Of the latest request. */
  usage?: Usage
  /** Of all requests since the last total, or since a turn that starts one. */
  total?: Usage
  startsTotal?: boolean
  /** Whether the context was replaced by a summary here. */
  compacts?: boolean
  /** Tells sub-agents apart, each of which has its own context. */
  thread?: string
}

export function wordsOf(content: Value | undefined): string {
  if (typeof content === 'string') return content
  const texts = listOf(content).map((part) => (part.type === 'text' ? (part.text ?? part.content) : part.text))
  return texts.filter((text) => typeof text === 'string').join('\n')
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
    images: content.filter(({ type }) => /image|media/.test(`${type}`)).length,
  }
}

const BLOCK =
  /^(?:(?:input_|output_)?text|(?:input_)?image(?:_url)?|(?:input_)?(?:audio|file)|resource\w*|document|tool_reference|search_result|media|(?:image|file)-\w+)$/

export function isBlockList(content: Value | undefined): content is ValueObject[] {
  return Array.isArray(content) && content.every((block) => BLOCK.test(`${fieldsOf(block).type}`))
}
