// The AI SDK runs a tool and writes its text apart. A chat app stores the output, and asks for the text on every turn.
import { vet } from '../../calls/arguments.js'
import { type Call, isFiltered, type Outcome, outcomeOfHandler } from '../../calls/call.js'
import { textsOf } from '../../calls/content-blocks.js'
import { after } from '../../calls/keep/keeper.js'
import type { Owner } from '../../calls/keep/owner.js'
import { originOfUnseenCall } from '../../calls/origin/call.js'
import { takeCursor } from '../../calls/page.js'
import { replyToFailure, textOfReply } from '../../calls/reply.js'
import { interim, replyToStored, storable } from '../../calls/storable.js'
import { errorResult, isToolResult } from '../../calls/tool-error.js'
import type { Described, ToolSet } from '../../calls/tool-set.js'
import { attemptForeign } from '../../errors/attempt.js'
import { isGuarded } from '../../settings/config.js'
import { fieldsOf, isObject, type Value } from '../../value/value.js'
import { callIn, modelOutputOf, outcomeOfModelOutput } from './model-output.js'
import {
  AI_SDK_SCHEMA,
  aiSchema,
  type Checked,
  describeStandard,
  isStandard,
  isZod3,
  type Shown,
  zod3Shown,
} from './shown-schema.js'

/** What the AI SDK gives `execute` beside the arguments. Its context has another name in each version. */
export interface ToolCallContext {
  toolCallId: string
  messages?: readonly unknown[]
  abortSignal?: { aborted: boolean }
  context?: unknown
  experimental_context?: unknown
}

/** What we touch of a tool of the AI SDK. */
export interface AiTool {
  type?: string
  description?: string
  inputSchema?: unknown
  outputSchema?: unknown
  strict?: boolean
  /** A tool of `@ai-sdk/mcp` has its annotations here. */
  metadata?: unknown
  execute?(args: unknown, context: ToolCallContext): unknown
  toModelOutput?(callOrOutput: unknown): unknown
}

/** A provider defines such a tool's shape, and may run it too. */
const isOfProvider = ({ type }: AiTool): boolean => type?.startsWith('provider') === true

const schemaOf = ({ inputSchema: given }: AiTool): unknown =>
  typeof given === 'function' && !isStandard(given) ? given() : given

export const isAiTool = (tool: Record<string, unknown>): boolean =>
  isOfProvider(tool) || ('inputSchema' in tool && ['function', 'undefined'].includes(typeof tool.execute))

export function describeAiTool(tool: AiTool, name: string): Described {
  const known = {
    name,
    description: tool.description,
    annotations: fieldsOf(tool.metadata).annotations,
    isStrict: tool.strict,
  }
  const schema = Object(schemaOf(tool))
  if (isOfProvider(tool)) return known
  const own = async (args: unknown) => {
    const checked: Checked = await schema.validate(args)
    return checked.success ? { value: checked.value } : { error: checked.error }
  }
  const { inputSchema, judge } = isStandard(schema)
    ? describeStandard(schema)
    : { inputSchema: schema.jsonSchema?.then ? undefined : (schema.jsonSchema as Value), judge: schema.validate && own }
  // The result of a tool that runs in a browser comes back without us, so nothing could apply a filter.
  const annotations = tool.execute ? known.annotations : { readOnlyHint: false }
  return { ...known, annotations, inputSchema, judge: judge ?? (tool.type === 'dynamic' ? 'later' : undefined) }
}

/** Version 7 shows a model an error's `toString()`, and the others its message. */
const errorSaying = (text: string, cause?: unknown): Error =>
  Object.assign(new Error(text, { cause }), { toString: () => text })

/** A call that has run, until the SDK asks for its text. */
interface Fresh {
  stored: unknown
  owner: Owner
  call: Call
  outcome: Outcome
}

/** The SDK asks for a result's text right after the result, so only the latest need be remembered. */
const MOST_FRESH = 256

export function wrapAiTool(tool: AiTool, described: Described, shown: Shown, set: ToolSet): AiTool {
  const { execute, toModelOutput: own } = tool
  if (isOfProvider(tool) && execute === undefined) return tool
  const fresh: Fresh[] = []

  function run(given: unknown, context: ToolCallContext): unknown {
    const { args, filter } = set.split(described, given)
    const cursor = takeCursor(args)
    const call: Call = { ...set.callOf(described, args), cursor, signal: context?.abortSignal as AbortSignal }
    const fail = (error: unknown): never => {
      if (call.signal?.aborted) throw error
      const reply = replyToFailure(call, error)
      throw errorSaying(textOfReply(set.record(call, reply.selected, reply)), error)
    }
    const finish = async (output: unknown): Promise<unknown> => {
      const stored = await storable(call, output, filter, own === undefined)
      if (fresh.push({ stored, call, owner: set.ownerOf(context), outcome: outcomeOfHandler(output) }) > MOST_FRESH)
        fresh.shift()
      return stored
    }
    async function* relay(outputs: AsyncIterable<unknown>): AsyncIterable<unknown> {
      let [last, yielded]: unknown[] = []
      try {
        for await (last of outputs) {
          yielded = interim(call, last)
          yield yielded
        }
        const stored = await finish(last)
        if (stored !== yielded) yield stored
      } catch (error) {
        fail(error)
      }
    }
    try {
      const output = execute?.call(tool, cursor.args, context)
      return Symbol.asyncIterator in Object(output)
        ? relay(output as AsyncIterable<unknown>)
        : Promise.resolve(output).then(finish).catch(fail)
    } catch (error) {
      return fail(error)
    }
  }

  function toModelOutput(given: unknown): unknown {
    const { input, output } = callIn(given)
    const call = set.callOf(described, input)
    if (input === undefined) call.originOf = (text) => originOfUnseenCall(described.name, described.inputSchema, text)
    const at = fresh.findIndex(({ stored }) => stored === output)
    const [first] = at < 0 ? [] : fresh.splice(at, 1)
    const isOwn = own !== undefined && !isFiltered(output) && !isToolResult(output)
    if (call.settings.enabled === false && !isGuarded(call.settings))
      return own?.call(tool, given) ?? { type: typeof output === 'string' ? 'text' : 'json', value: output ?? null }
    return after(isOwn ? own.call(tool, given) : undefined, (theirs) => {
      const outcome = isOwn ? outcomeOfModelOutput(theirs) : outcomeOfHandler(output)
      if (outcome === undefined) return theirs
      // A replay has no context, so only an owner that needs none is known then.
      const lasting = attemptForeign(() => set.ownerOf({})) ?? [undefined]
      const owner = first?.owner ?? (set.hasOwners && lasting[0] === undefined ? undefined : lasting)
      const { reply, kept } = replyToStored(call, outcome, set.store.lastingKeeperFor(owner, lasting, call))
      if (first) set.record(first.call, first.outcome, reply)
      // Version 5 does not wait.
      return callIn(given) === given ? after(kept, () => modelOutputOf(reply, given)) : modelOutputOf(reply, given)
    })
  }

  const { settings } = set.callOf(described, {})
  return {
    ...tool,
    ...(!isOfProvider(tool) && { description: shown.description, inputSchema: vetting(tool, described, shown, set) }),
    // A stored output is checked against this, and lacks what was omitted.
    ...(!isOfProvider(tool) && isGuarded(settings) && { outputSchema: undefined }),
    ...(execute && { execute: run }),
    toModelOutput,
  }
}

/** An `inputSchema` that a model sees as it would see the tool's own, and that mends what that one refuses. */
function vetting(tool: AiTool, described: Described, shown: Shown, set: ToolSet): unknown {
  const validate = async (given: unknown): Promise<Checked> => {
    const { args, filter } = set.split(described, given)
    const vetted = await vet(args, set.calleeOf(described), described.judge)
    // The message has the three parts, since that is all of an error that the AI SDK shows a model.
    if ('failure' in vetted)
      return { success: false, error: errorSaying(textsOf(errorResult(vetted.failure)).join('\n')) }
    const { value } = vetted
    return {
      success: true,
      value: filter !== undefined && isObject(value as Value) ? { ...Object(value), jq: filter } : value,
    }
  }
  const schema = Object(schemaOf(tool))
  if (!isZod3(schema)) {
    const json = shown.inputSchema ?? (AI_SDK_SCHEMA in schema ? schema.jsonSchema : undefined)
    return json === undefined ? tool.inputSchema : aiSchema(json, validate)
  }
  const safeParseAsync = (args: unknown): Promise<object> =>
    validate(args).then((checked) => (checked.success ? { success: true, data: checked.value } : checked))
  return Object.assign(zod3Shown(schema, shown), { safeParseAsync })
}

export function restAiTool({ description, inputSchema }: Described, set: ToolSet): AiTool {
  return {
    description,
    inputSchema: aiSchema(inputSchema),
    async execute(args, context) {
      const reply = await set.answer({ args, context, signal: context?.abortSignal as AbortSignal })
      if (reply.result.isError) throw errorSaying(textOfReply(reply))
      return textOfReply(reply)
    },
  }
}
