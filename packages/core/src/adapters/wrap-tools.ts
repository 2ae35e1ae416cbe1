import { REST_TOOL } from '../calls/keep/rest-tool.js'
import { type Described, ToolSet } from '../calls/tool-set.js'
import { quoteInput } from '../errors/quote-input.js'
import { typeError } from '../errors/toonsmith-error.js'
import { describeAiTool, isAiTool, restAiTool, type ToolCallContext, wrapAiTool } from './frameworks/ai-sdk.js'
import { anthropic } from './frameworks/anthropic.js'
import type { Framework } from './frameworks/framework.js'
import { langChain } from './frameworks/langchain.js'
import { mastra } from './frameworks/mastra.js'
import { openAi } from './frameworks/openai.js'
import { openAiAgents } from './frameworks/openai-agents.js'
import { type PlainTool, plain } from './frameworks/plain.js'
import { type Shown, withFilter } from './frameworks/shown-schema.js'
import { type KitOptions, readKitOptions } from './kit-options.js'

/** @template Context What the framework gives a tool beside its arguments, for `owner`. */
export interface ToolsOptions<Context = ToolCallContext> extends Omit<KitOptions<Context>, 'brief' | 'textOnly'> {}

/** A tool of a loop of one's own, once it is wrapped. */
export interface WrappedTool extends Omit<PlainTool, 'execute' | 'inputSchema'> {
  inputSchema: { type: 'object'; [keyword: string]: unknown }
  /** Takes the arguments as an object or as JSON text. A failure is a string too. */
  execute(args: unknown, context?: unknown): Promise<string>
}

type Tool = Record<string, unknown>

const IN_LISTS = [langChain, openAiAgents, openAi, anthropic, plain] as unknown as Framework<Tool>[]
const IN_OBJECTS = [mastra] as unknown as Framework<Tool>[]

/**
 * `wrapServer` for the tools of an agent in this process. It takes the object of tools of the AI SDK or Mastra, or a list
 * of the tools of OpenAI Agents, LangChain, OpenAI's or Anthropic's SDK, or a loop of one's own, and returns that shape.
 * With a budget, the set gains `toonsmith_more`.
 *
 * @example
 * generateText({ model, prompt, tools: wrapTools(tools, { maxTokens: 4000 }) })
 */
export function wrapTools<Context = unknown>(
  tools: readonly PlainTool[],
  options?: ToolsOptions<Context>,
): WrappedTool[]
export function wrapTools<Each extends object, Context = unknown>(
  tools: readonly Each[],
  options?: ToolsOptions<Context>,
): Each[]
export function wrapTools<Tools extends Record<string, object>, Context = ToolCallContext>(
  tools: Tools,
  options?: ToolsOptions<Context>,
): Tools & { toonsmith_more: Tools[keyof Tools] }
export function wrapTools(tools: object, options: ToolsOptions<never> = {}): object {
  const { store, ttl, storeTimeout, owner, tokenizer } = Object(options)
  const set = new ToolSet({ ...readKitOptions(options, 'wrapTools'), store, ttl, storeTimeout, owner, tokenizer })
  const isList = Array.isArray(tools)
  const isTable =
    typeof tools === 'object' && tools !== null && [Object.prototype, null].includes(Object.getPrototypeOf(tools))
  if (!isList && !isTable) throw cannotWrap('what it was given')

  const wrapped = new Map<string, unknown>()
  const { restTool } = set
  let makeRest = (rest: Shown): unknown =>
    isList ? plain.make(rest, (call) => set.answer(call), Object()) : restAiTool(rest, set)
  for (const [key, given] of Object.entries(tools)) {
    const tool: Tool = Object(given)
    const framework = (isList ? IN_LISTS : IN_OBJECTS).find((each) => each.recognises(tool))
    if (framework === undefined && !(isList ? isHosted(tool) : isAiTool(tool)))
      throw cannotWrap(`the tool ${quoteInput(tool.name ?? Object(tool.function).name ?? key)}`)
    if (framework === undefined && isList) {
      wrapped.set(key, tool)
      continue
    }
    const described = framework ? framework.describe(tool, key) : describeAiTool(tool, key)
    if (described.name === REST_TOOL.name) throw cannotWrap('tools that are wrapped already')
    if (framework) makeRest = (rest) => framework.make(rest, (call) => set.answer(call), tool)
    if (set.isHidden(described.name)) continue
    const shown = show(described, set)
    const run = (...given: [Parameters<ToolSet['run']>[1], Parameters<ToolSet['run']>[2]]) =>
      set.run(described, ...given)
    wrapped.set(key, framework ? framework.wrap(tool, shown, run) : wrapAiTool(tool, described, shown, set))
  }
  if (restTool) wrapped.set(restTool.name, makeRest({ ...restTool, hasFilter: false }))
  return isList ? [...wrapped.values()] : Object.fromEntries(wrapped)
}

function show(tool: Described, set: ToolSet): Shown {
  const hasFilter = set.takesFilter(tool)
  const { description = tool.description } = set.callOf(tool, {}).settings
  return { ...tool, description, hasFilter, inputSchema: hasFilter ? withFilter(tool) : tool.inputSchema }
}

/** A provider runs it, so its results never come here. */
const isHosted = ({ type }: Tool): boolean =>
  /^(?:hosted_tool$|mcp|web_(?:search|fetch)|file_search|code_(?:execution|interpreter)|tool_search|image_generation)/.test(
    `${type}`,
  )

const cannotWrap = (what: string): Error =>
  typeError({
    code: 'BAD_OPTION',
    problem: `wrapTools cannot wrap ${what}`,
    expected:
      "an object of tools of the AI SDK or Mastra; or a list of tools that run here: of OpenAI Agents, LangChain, OpenAI's runTools, Anthropic's toolRunner, or { name, description, inputSchema, execute } with a JSON Schema",
    hint: 'For an MCP server, use wrapServer or toonsmith proxy.',
  })
