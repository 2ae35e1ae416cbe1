import { Refused } from '../../calls/tool-set.js'
import { parseContainer } from '../../formats/json/read-json.js'
import type { Value } from '../../value/value.js'
import { contentOf, type Framework, nothing, outcomeOfBlocks, type Run } from './framework.js'

interface FunctionTool {
  type: 'function'
  name: string
  description?: string
  parameters?: Value
  strict?: boolean
  outputSchema?: unknown
  invoke(context: unknown, json: string, details?: { signal?: AbortSignal }): Promise<unknown>
  needsApproval(): Promise<boolean>
  isEnabled(): Promise<boolean>
}

/** All that comes of a failure, or of invalid arguments, unless the tool has its own `errorFunction`. */
const CAUGHT = /^An error occurred while running the tool\. Please try again\.(?: Error: (.*))?$/s

const isMedia = (block: Record<string, Value>): boolean =>
  (block.type === 'image' || block.type === 'file') && block[block.type] !== undefined

async function outcomeOf(invoked: Promise<unknown>): ReturnType<typeof nothing> {
  const output = await invoked
  const [isCaught, cause] = CAUGHT.exec(typeof output === 'string' ? output : '') ?? []
  if (isCaught === undefined) return outcomeOfBlocks(output, isMedia)
  throw new Refused({
    message: cause ?? 'The tool failed, or its arguments are invalid',
    expected: 'arguments that the tool can act on',
    next: 'Check the arguments, or tell the user that the tool fails',
  })
}

const invoking =
  (run: Run, tool?: FunctionTool): FunctionTool['invoke'] =>
  async (context, json, details) => {
    const args = parseContainer(json || '{}') ?? json
    const execute = (each: unknown) =>
      outcomeOf((tool as FunctionTool).invoke(context, typeof each === 'string' ? each : JSON.stringify(each), details))
    const reply = await run({ args, context, signal: details?.signal }, tool ? execute : nothing)
    return contentOf(reply, (data, mediaType) => ({ type: 'image', image: { data, mediaType } }))
  }

export const openAiAgents: Framework<FunctionTool> = {
  recognises: ({ type, invoke }) => type === 'function' && typeof invoke === 'function',
  describe: ({ name, description, parameters, strict }) => ({
    name,
    description,
    inputSchema: parameters,
    isStrict: strict === true,
    judge: 'later',
  }),
  // The output is text now, which its schema would refuse.
  wrap: (tool, { description, inputSchema }, run) => ({
    ...tool,
    description,
    parameters: inputSchema,
    outputSchema: undefined,
    invoke: invoking(run, tool),
  }),
  make: ({ name, description, inputSchema }, run) => ({
    ...{ type: 'function', name, description, parameters: inputSchema, strict: false, invoke: invoking(run) },
    needsApproval: async () => false,
    isEnabled: async () => true,
  }),
}
