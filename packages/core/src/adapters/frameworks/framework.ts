import { type Outcome, outcomeOfHandler } from '../../calls/call.js'
import { headedWords, reachesModel } from '../../calls/content-blocks.js'
import { type Reply, textOfReply } from '../../calls/reply.js'
import type { Described, Invocation } from '../../calls/tool-set.js'
import { fieldsOf, type Value } from '../../value/value.js'
import type { Shown } from './shown-schema.js'

/** Runs one call of a tool, or answers a question, whatever the framework. `execute` is the tool itself. */
export type Run = (invocation: Invocation, execute: (args: unknown) => Promise<Outcome>) => Promise<Reply>

/** How one framework spells a tool. An adapter unpacks and packs, and decides nothing. */
export interface Framework<Tool> {
  recognises(tool: Record<string, unknown>): boolean
  /** @param key Its key, if it came in an object of tools. */
  describe(tool: Tool, key: string): Described
  /** The same tool, as the model is to see it, whose calls go through `run`. */
  wrap(tool: Tool, shown: Shown, run: Run): Tool
  /** A tool like the others that has no code of its own, since `run` answers it. */
  make(shown: Shown, run: Run, like: Tool): Tool
}

/** For `make`, whose `run` never executes anything. */
export const nothing = (): Promise<Outcome> => Promise.resolve({ value: null })

const TEXT_KEYS = ['type', 'text', 'cache_control', 'citations', 'annotations', 'providerData']

/**
 * An output that may be the framework's own blocks of text and media. Records may have a `type` too, so each block must
 * be just such a one.
 */
export function outcomeOfBlocks(output: unknown, isMedia: (block: Record<string, Value>) => boolean): Outcome {
  const blocks = [output].flat().map(fieldsOf)
  const isText = (block: Record<string, Value>): boolean =>
    block.type === 'text' &&
    typeof block.text === 'string' &&
    Object.keys(block).every((key) => TEXT_KEYS.includes(key))
  const areBlocks = blocks.length > 0 && blocks.every((block) => isText(block) || isMedia(block))
  return areBlocks ? { result: { content: blocks } } : outcomeOfHandler(output)
}

/**
 * A reply as one string, or as blocks if it has media.
 *
 * @param image Spells an image of MCP.
 */
export function contentOf(reply: Reply, image: (data: string, mimeType: string) => object): string | object[] {
  const blocks = (reply.result.content as Value[]).filter(reachesModel)
  const isMedia = (block: Value): boolean => headedWords(block) === undefined && !isOnlyOfMcp(block)
  if (!blocks.some(isMedia)) return textOfReply(reply)
  return blocks.map((block) => {
    const { type, data, mimeType } = fieldsOf(block)
    if (!isMedia(block)) return { type: 'text', text: headedWords(block) ?? `[${type} left out]` }
    return type === 'image' && typeof data === 'string' && typeof mimeType === 'string'
      ? image(data, mimeType)
      : fieldsOf(block)
  })
}

const isOnlyOfMcp = (block: Value): boolean =>
  fieldsOf(block).type === 'resource' || (fieldsOf(block).type === 'audio' && 'mimeType' in fieldsOf(block))

/** For a framework that reports a failure only if it is thrown, and writes "Error: " before it. */
export const thrownFor = (reply: Reply, cause?: unknown): Error =>
  new Error(textOfReply(reply).replace(/^Error: /, ''), { cause })

/** Whether what a function gives, or throws, accepts some arguments. */
export const judging =
  (parse: (args: unknown) => unknown) =>
  async (args: unknown): Promise<{ value: unknown } | { error: unknown }> => {
    try {
      return { value: await parse(args) }
    } catch (error) {
      return { error }
    }
  }
