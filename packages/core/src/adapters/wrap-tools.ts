import { type Call, type Outcome, outcomeOfHandler } from '../calls/call.js'
import { textsOf } from '../calls/content-blocks.js'
import { type Owner, ownerNamed } from '../calls/keep/owner.js'
import { RestStore } from '../calls/keep/rest-store.js'
import { restTool } from '../calls/keep/rest-tool.js'
import { entryOfReply } from '../calls/log-entry.js'
import { omitFrom } from '../calls/omit-from-result.js'
import { takeCursor } from '../calls/page.js'
import { selectorFor } from '../calls/prepare.js'
import { type Reply, replyAndKeep, replyTo, replyToFailure, textOfReply } from '../calls/reply.js'
import { isToolResult } from '../calls/tool-error.js'
import { riskOf } from '../calls/tool-facts.js'
import { badOption } from '../errors/bad-option.js'
import { hasBudget, settingsFor, someTool } from '../settings/config.js'
import { fieldsOf } from '../value/value.js'
import { callIn, type ModelOutput, modelOutputOf } from './ai-sdk.js'
import { type KitOptions, readKitOptions } from './kit-options.js'
import { aiSchema, mendingSchema, mendingsOf } from './mending-schema.js'

/** What the AI SDK gives `execute` beside the arguments. Its context has another name in each version. */
export interface ToolCallContext {
  toolCallId: string
  messages?: readonly unknown[]
  abortSignal?: { aborted: boolean }
  context?: unknown
  experimental_context?: unknown
}

export interface ToolsOptions extends Omit<KitOptions<ToolCallContext>, 'brief' | 'textOnly'> {}

/** What we touch of a tool of the AI SDK. */
interface AiTool {
  type?: string
  description?: string
  inputSchema?: unknown
  /** A tool of `@ai-sdk/mcp` has its annotations here. */
  metadata?: unknown
  execute?(args: unknown, context: ToolCallContext): unknown
  toModelOutput?(callOrOutput: unknown): unknown
}

/** The SDK asks for a result's text right after the result, so only the latest need be remembered. */
const MOST_REMEMBERED = 256

/**
 * `wrapServer` for a set of tools of the AI SDK, 5, 6 or 7. The model reads the packed text, and the program keeps the
 * objects. With a budget, the set gains `toonsmith_more`.
 *
 * @example
 * generateText({ model, prompt, tools: wrapTools(tools, { maxTokens: 2000 }) })
 */
export function wrapTools<Tools extends Record<string, object>>(tools: Tools, options: ToolsOptions = {}): Tools {
  if (typeof tools !== 'object' || tools === null || Array.isArray(tools))
    throw badOption(
      'tools',
      tools,
      'tools by their names',
      'wrapTools({ list_issues: tool({ inputSchema, execute }) })',
    )
  return new ToolWrapper(options).wrapAll(tools) as Tools
}

class ToolWrapper {
  private readonly kit: ReturnType<typeof readKitOptions>
  private readonly store: RestStore
  /** The texts of the latest results, which were written while there was time to wait for the store. */
  private readonly written: { id: string; output: unknown; shown: ModelOutput }[] = []

  constructor(private readonly options: ToolsOptions) {
    this.kit = readKitOptions(options, 'wrapTools')
    this.store = new RestStore(options, this.kit.config)
  }

  wrapAll(tools: Record<string, AiTool>): Record<string, AiTool> {
    const { config } = this.kit
    const listed = Object.entries(tools).filter(([name]) => !settingsFor(config, name).hidden)
    const all = Object.fromEntries(listed.map(([name, tool]) => [name, this.wrap(name, tool)]))
    return someTool(config, hasBudget) ? { ...all, toonsmith_more: this.restTool() } : all
  }

  private wrap(name: string, tool: AiTool): AiTool {
    const settings = settingsFor(this.kit.config, name)
    // A provider runs its own tools, and defines their shapes.
    if (tool.type?.startsWith('provider')) return tool
    const { execute, toModelOutput: own } = tool
    const isOurs = (output: unknown): boolean =>
      settings.enabled !== false &&
      (own === undefined || (isToolResult(output) && textsOf(output).length === output.content.length))
    const risk = riskOf(fieldsOf(tool.metadata))
    return {
      ...tool,
      description: settings.description ?? tool.description,
      inputSchema: mendingSchema(tool.inputSchema, { risk, settings }, tool.type === 'dynamic'),
      ...(execute && {
        execute: (args, context) => this.run(name, args, context, (each) => execute.call(tool, each, context), isOurs),
      }),
      toModelOutput: (given) => {
        const { input, output, toolCallId } = callIn(given)
        if (!isOurs(output)) return own?.call(tool, given) ?? { type: 'json', value: output }
        const known = this.written.findLast((each) => each.output === output && (toolCallId ?? each.id) === each.id)
        // A result from an earlier conversation, or one that came in parts, has no owner that we know. So nothing is kept.
        return known?.shown ?? modelOutputOf(replyTo(this.callOf(name, input), outcomeOfHandler(output)))
      },
    }
  }

  private callOf(tool: string, args: unknown): Call {
    const settings = { ...settingsFor(this.kit.config, tool), tokenizer: this.options.tokenizer, textOnly: true }
    return { tool, args: fieldsOf(args), settings, mended: mendingsOf(args), cursor: takeCursor(args) }
  }

  private run(
    name: string,
    args: unknown,
    context: ToolCallContext,
    execute: (args: unknown) => unknown,
    isOurs: (output: unknown) => boolean,
  ): unknown {
    const call = this.callOf(name, args)
    const fail = (error: unknown): never => {
      if (context.abortSignal?.aborted) throw error
      const reply = replyToFailure(call, error)
      this.record(call, reply.selected, reply)
      throw new Error(textOfReply(reply), { cause: error })
    }
    const finish = async (given: unknown): Promise<unknown> => {
      const outcome = outcomeOfHandler(given)
      if (!isOurs(given)) return outputOf(omitFrom(outcome, selectorFor(call.settings)))
      const reply = await replyAndKeep(call, outcome, this.store.keeperFor(this.ownerOf(context), call))
      const output = outputOf(reply.selected)
      if (this.written.push({ id: context.toolCallId, output, shown: modelOutputOf(reply) }) > MOST_REMEMBERED)
        this.written.shift()
      this.record(call, outcome, reply)
      return output
    }
    try {
      const outcome = execute(call.cursor?.args)
      return Symbol.asyncIterator in Object(outcome) ? outcome : Promise.resolve(outcome).then(finish).catch(fail)
    } catch (error) {
      return fail(error)
    }
  }

  private ownerOf(context: ToolCallContext): Owner {
    return ownerNamed(this.options.owner?.(context))
  }

  private restTool(): AiTool {
    const { description, inputSchema } = restTool(this.store.hasJq)
    return {
      description,
      // It mends its arguments itself.
      inputSchema: aiSchema(
        () => inputSchema,
        async (value) => ({ success: true, value }),
      ),
      execute: async (args, context) => {
        const call = this.callOf('toonsmith_more', args)
        const reply = await this.store.answer(call, this.ownerOf(context))
        this.record(call, { value: '' }, reply)
        if (reply.result.isError) throw new Error(textOfReply(reply))
        return textOfReply(reply)
      },
    }
  }

  private record(call: Call, given: Outcome, reply: Reply): void {
    this.kit.log?.(entryOfReply(call, given, reply))
  }
}

const outputOf = (outcome: Outcome): unknown => ('value' in outcome ? outcome.value : outcome.result)
