import { outcomeOfHandler } from '../../calls/call.js'
import { textOfReply } from '../../calls/reply.js'
import { parseContainer } from '../../formats/json/read-json.js'
import type { Value } from '../../value/value.js'
import { type Framework, nothing, type Run } from './framework.js'
import { isStandard } from './shown-schema.js'

/** A tool for a loop of one's own. */
export interface PlainTool {
  name: string
  description?: string
  /** A JSON Schema. */
  inputSchema: object
  /** As in MCP. */
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean }
  execute(args: never, context: never): unknown
}

/** Some providers give the arguments as JSON text. */
const executing =
  (run: Run, tool?: PlainTool) =>
  async (given: unknown, context?: { signal?: AbortSignal }): Promise<string> => {
    const args = typeof given === 'string' ? (parseContainer(given || '{}') ?? given) : given
    const execute = async (each: unknown) => outcomeOfHandler(await tool?.execute(each as never, context as never))
    return textOfReply(await run({ args, context, signal: context?.signal }, tool ? execute : nothing))
  }

export const plain: Framework<PlainTool> = {
  recognises: ({ name, inputSchema, execute }) =>
    typeof name === 'string' && typeof execute === 'function' && !isStandard(inputSchema),
  describe: (tool) => ({ ...tool, inputSchema: tool.inputSchema as Value, isStrict: Object(tool).strict }),
  wrap: (tool, { description, inputSchema }, run) => ({
    ...tool,
    ...(description !== undefined && { description }),
    inputSchema: inputSchema as object,
    execute: executing(run, tool),
  }),
  make: ({ name, description, inputSchema, annotations }, run) =>
    ({ name, description, inputSchema, annotations, execute: executing(run) }) as PlainTool,
}
