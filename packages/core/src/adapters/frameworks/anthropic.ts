// The tools of `client.beta.messages.toolRunner`.
import type { Value } from '../../value/value.js'
import { contentOf, type Framework, judging, nothing, outcomeOfBlocks, type Run, thrownFor } from './framework.js'

interface RunnableTool {
  type?: string
  name: string
  description?: string
  /** Absent for one of Anthropic's own tools. */
  input_schema?: Value
  strict?: boolean
  parse?(args: unknown): unknown
  run(args: unknown, context?: { signal?: AbortSignal | null }): unknown
}

const isMedia = ({ type, source }: Record<string, Value>): boolean =>
  (type === 'image' || type === 'document') && typeof Object(source).type === 'string'

const running =
  (run: Run, tool?: RunnableTool): RunnableTool['run'] =>
  async (args, context) => {
    const execute = async (each: unknown) => outcomeOfBlocks(await tool?.run(each, context), isMedia)
    const reply = await run({ args, context, signal: context?.signal ?? undefined }, tool ? execute : nothing)
    if (reply.result.isError) throw thrownFor(reply)
    return contentOf(reply, (data, type) => ({ type: 'image', source: { type: 'base64', media_type: type, data } }))
  }

const parse = (args: unknown): unknown => args

export const anthropic: Framework<RunnableTool> = {
  recognises: (tool) =>
    typeof tool.name === 'string' && typeof tool.run === 'function' && ('input_schema' in tool || 'type' in tool),
  describe: (tool) => ({
    ...{
      name: tool.name,
      description: tool.description,
      inputSchema: tool.input_schema,
      isStrict: tool.strict === true,
    },
    judge: tool.parse && judging((args) => tool.parse?.(args)),
  }),
  wrap: (tool, { description, inputSchema }, run) => ({
    ...tool,
    ...(tool.input_schema !== undefined && { description, input_schema: inputSchema }),
    parse,
    run: running(run, tool),
  }),
  make: ({ name, description, inputSchema }, run) => ({
    name,
    description,
    input_schema: inputSchema,
    parse,
    run: running(run),
  }),
}
