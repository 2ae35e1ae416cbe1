import { badOption } from '../errors/bad-option.js'
import { accountFor } from '../mcp/account-for.js'
import { type LoggedCall, tokensOf } from '../mcp/call-log.js'
import { budgetFor, hasBudget, rulesFor, settingsFor } from '../mcp/config.js'
import { textsOf } from '../mcp/content-blocks.js'
import { RestStore } from '../present/ask/rest-store.js'
import { restTool } from '../present/ask/rest-tool.js'
import { LegendMemory } from '../present/legends.js'
import { POLICIES } from '../present/policies.js'
import { Presenter } from '../present/presenter.js'
import { fromCall } from '../present/source/call.js'
import { counterFor } from '../tokens/count-tokens.js'
import { isToolResult } from '../tools/tool-error.js'
import { normalize } from '../value/normalize.js'
import { fieldsOf, type ValueObject } from '../value/value.js'
import { callIn, outputOfResult } from './ai-sdk.js'
import { presentable } from './call-options.js'
import { type KitOptions, readKitOptions } from './kit-options.js'
import { aiSchema, errorForModel, mendingSchema, mendingsOf } from './mending-schema.js'
import { takeCursor } from './page.js'

/** What the AI SDK gives `execute` beside the arguments. Its context has another name in each version. */
export interface ToolCallContext {
  toolCallId: string
  messages?: readonly unknown[]
  abortSignal?: { aborted: boolean }
  context?: unknown
  experimental_context?: unknown
}

export interface ToolsOptions extends Omit<KitOptions<ToolCallContext>, 'brief' | 'keepWhole'> {}

/** What we touch of a tool of the AI SDK. */
interface AiTool {
  type?: string
  description?: string
  inputSchema?: unknown
  execute?(args: unknown, context: ToolCallContext): unknown
  toModelOutput?(callOrOutput: unknown): unknown
}

interface ModelOutput {
  type: 'text' | 'error-text'
  value: string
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
    this.kit = readKitOptions(options, 'wrapTools', [])
    this.store = new RestStore(this.kit.keeping)
  }

  wrapAll(tools: Record<string, AiTool>): Record<string, AiTool> {
    const { config } = this.kit
    const listed = Object.entries(tools).filter(([name]) => !settingsFor(config, name).hidden)
    const all = Object.fromEntries(listed.map(([name, tool]) => [name, this.wrap(name, tool)]))
    return hasBudget(config) ? { ...all, toonsmith_more: this.restTool() } : all
  }

  private wrap(name: string, tool: AiTool): AiTool {
    const { enabled, description = tool.description } = settingsFor(this.kit.config, name)
    // A provider runs its own tools, and defines their shapes.
    if (enabled === false || tool.type?.startsWith('provider')) return tool
    const { execute, toModelOutput: own } = tool
    const isOurs = (output: unknown): boolean =>
      own === undefined || (isToolResult(output) && textsOf(output as ValueObject).length === output.content.length)
    return {
      ...tool,
      description,
      inputSchema: mendingSchema(tool.inputSchema, rulesFor(this.kit.config, name, 'safe') ?? {}),
      ...(execute && {
        execute: (args, context) => this.run(name, args, context, (each) => execute.call(tool, each, context), isOurs),
      }),
      toModelOutput: (given) => {
        const { input, output, toolCallId } = callIn(given)
        if (!isOurs(output)) return own?.call(tool, given)
        const known = this.written.findLast((each) => each.output === output && (toolCallId ?? each.id) === each.id)
        // A result from an earlier conversation, or one that came in parts, has no owner that we know. So nothing is kept.
        return known?.shown ?? this.write(this.presenterFor([]), name, input, output)
      },
    }
  }

  private run(
    name: string,
    args: unknown,
    context: ToolCallContext,
    execute: (args: unknown) => unknown,
    isOurs: (output: unknown) => boolean,
  ): unknown {
    const fail = (error: unknown): never => {
      if (context.abortSignal?.aborted) throw error
      const thrown = errorForModel(error)
      this.record(name, args, thrown.message, { type: 'error-text', value: thrown.message })
      throw thrown
    }
    const finish = async (output: unknown): Promise<unknown> => {
      if (!isOurs(output)) return output
      const presenter = this.presenterFor(context.messages, context)
      const shown = await presenter.settle(this.write(presenter, name, args, output))
      if (this.written.push({ id: context.toolCallId, output, shown }) > MOST_REMEMBERED) this.written.shift()
      this.record(name, args, output, shown)
      return output
    }
    try {
      const outcome = execute(takeCursor(args).args)
      return Symbol.asyncIterator in Object(outcome) ? outcome : Promise.resolve(outcome).then(finish, fail)
    } catch (error) {
      return fail(error)
    }
  }

  private write(presenter: Presenter, name: string, args: unknown, output: unknown): ModelOutput {
    const { config } = this.kit
    const { verbatim, fold, pack } = settingsFor(config, name)
    const mends = mendingsOf(args)
    const notes = [...(mends.length > 0 ? [`Arguments mended: ${mends.join('; ')}`] : []), ...(pack?.notes ?? [])]
    const options = { fold, ...pack, notes, promisesNext: presenter.host.keeper !== undefined }
    const source = verbatim === undefined ? fromCall(name, fieldsOf(args)) : verbatim ? 'file' : 'pipe'
    const [unread, settled] = isToolResult(output)
      ? [outputOfResult(output, source), options]
      : presentable(output, source, options, takeCursor(args))
    const reading = presenter.read(unread, settled)
    const maxTokens = budgetFor(config, name, reading.what.kind === 'verbatim' && reading.what.reason === 'file')
    const { text } = presenter.present(reading, { ...settled, maxTokens })
    return { type: isToolResult(output) && output.isError ? 'error-text' : 'text', value: text }
  }

  /** One set of tools serves many conversations, so each is asked which legends it has had. */
  private presenterFor(messages: readonly unknown[] = [], context?: ToolCallContext): Presenter {
    const { jq: runJq, tokenizer } = this.options
    const legends = new LegendMemory()
    for (const part of messages.flatMap((message) => Object(message).content))
      legends.rememberIn(Object(Object(part).output).value)
    const keeper = context && this.store.keeperFor(this.ownerOf(context), runJq !== undefined)
    return new Presenter(POLICIES.tools, { count: counterFor(tokenizer), runJq, keeper }, legends)
  }

  private ownerOf(context: ToolCallContext): string | undefined {
    const owner = this.options.owner?.(context)
    if (owner === undefined || typeof owner === 'string') return owner
    throw badOption('owner', owner, 'a function that returns a string at once', 'owner: () => user.id')
  }

  private restTool(): AiTool {
    const { description, inputSchema } = restTool(this.options.jq !== undefined)
    return {
      description,
      // It mends its arguments itself.
      inputSchema: aiSchema(
        () => inputSchema,
        async (value) => ({ success: true, value }),
      ),
      execute: async (args, context) => {
        const result = await this.store.answer(
          fieldsOf(args),
          this.presenterFor(context.messages),
          this.ownerOf(context),
        )
        const text = textsOf(result as ValueObject).join('\n')
        this.record('toonsmith_more', args, '', { type: result.isError ? 'error-text' : 'text', value: text })
        if (result.isError) throw new Error(text)
        return text
      },
    }
  }

  private record(tool: string, args: unknown, output: unknown, { type, value }: ModelOutput): void {
    const { log } = this.kit
    if (log === undefined) return
    const count = counterFor(this.options.tokenizer)
    const [before, shown] = [
      typeof output === 'string' ? output : (JSON.stringify(normalize(output, { asJson: true })) ?? ''),
      value,
    ].map((text) => ({ content: [{ type: 'text', text }] }))
    const mended = mendingsOf(args)
    const entry: LoggedCall = {
      time: new Date().toISOString(),
      tool,
      arguments: normalize(args, { asJson: true }),
      ...(type === 'text' ? { outcome: 'ok' } : { outcome: 'error', error: value }),
      ...(mended.length > 0 && { mended }),
      tokens: tokensOf(before, shown, count),
      ...accountFor(before, { shown }, true, count),
    }
    log(entry)
  }
}
