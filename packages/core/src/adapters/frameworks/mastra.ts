import { outcomeOfHandler } from '../../calls/call.js'
import { textOfReply } from '../../calls/reply.js'
import { Refused } from '../../calls/tool-set.js'
import { fieldsOf } from '../../value/value.js'
import { type Framework, nothing, type Run } from './framework.js'
import { aiSchema, describeStandard, isStandard, type Shown } from './shown-schema.js'

interface MastraTool {
  id: string
  description?: string
  inputSchema?: unknown
  outputSchema?: unknown
  suspendSchema?: unknown
  strict?: boolean
  mcp?: unknown
  toModelOutput?: unknown
  execute?(first: unknown, second: unknown): Promise<unknown>
}

const MARKER = Symbol.for('mastra.core.tool.Tool')

/** Before version 1, the arguments come as the `context` of one object. */
const isOld = (tool: MastraTool): boolean => !(MARKER in tool)

/** It accepts anything, since the tool checks its arguments itself. */
function openSchema(like: MastraTool, { inputSchema }: Shown): object {
  const jsonSchema = { input: () => inputSchema, output: () => inputSchema }
  const standard = { version: 1, vendor: 'toonsmith', validate: (value: unknown) => ({ value }), jsonSchema }
  return isOld(like) ? aiSchema(inputSchema) : { '~standard': standard }
}

function derived(like: MastraTool, own: Partial<MastraTool>, run: Run, tool?: MastraTool): MastraTool {
  const execute: MastraTool['execute'] = async (first, second) => {
    const [args, context] = isOld(like) ? [Object(first).context, first] : [first, second]
    let output: unknown
    const ofTool = async (each: unknown) => {
      // Mastra marks a context whose arguments it has checked, and a copy has no mark.
      const copy = { ...Object(context) }
      output = await (isOld(like) ? tool?.execute?.({ ...copy, context: each }, second) : tool?.execute?.(each, copy))
      const { error, message, validationErrors } = fieldsOf(output)
      if (error === true && validationErrors !== undefined) throw new Refused({ message: `${message}` })
      return outcomeOfHandler(output)
    }
    const reply = await run({ args, context, signal: Object(second).abortSignal }, tool ? ofTool : nothing)
    const isSuspended = output === undefined && tool?.suspendSchema !== undefined && !reply.result.isError
    return isSuspended ? undefined : textOfReply(reply)
  }
  const marks = { ...(tool ?? (isOld(like) ? {} : { [MARKER]: true })) }
  // The output is text now, which its schema would refuse.
  return Object.assign(Object.create(Object.getPrototypeOf(like)), marks, own, {
    outputSchema: undefined,
    toModelOutput: undefined,
    execute,
  })
}

export const mastra: Framework<MastraTool> = {
  recognises: (tool) => typeof tool.execute === 'function' && (MARKER in tool || ('id' in tool && 'mastra' in tool)),
  describe: ({ description, inputSchema, mcp, strict }, name) => ({
    ...{ name, description, annotations: fieldsOf(mcp).annotations, isStrict: strict === true, judge: 'later' },
    inputSchema:
      isStandard(inputSchema) && Object(inputSchema)['~standard'].jsonSchema
        ? describeStandard(inputSchema).inputSchema
        : undefined,
  }),
  wrap: (tool, shown, run) =>
    derived(
      tool,
      {
        description: shown.description,
        ...(shown.inputSchema !== undefined && { inputSchema: openSchema(tool, shown) }),
      },
      run,
      tool,
    ),
  make: (shown, run, like) =>
    derived(like, { id: shown.name, description: shown.description, inputSchema: openSchema(like, shown) }, run),
}
