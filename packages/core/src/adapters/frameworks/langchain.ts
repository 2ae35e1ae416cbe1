import type { Outcome } from '../../calls/call.js'
import { Interruption } from '../../calls/tool-set.js'
import { fieldsOf, type Value } from '../../value/value.js'
import { contentOf, type Framework, nothing, outcomeOfBlocks, type Run } from './framework.js'
import { describeStandard, isStandard, isZod3, type Shown, zod3Shown } from './shown-schema.js'

/** What we touch of a `StructuredTool`. Its `call` checks the arguments and makes the message, around `_call`. */
interface StructuredTool {
  name: string
  description: string
  schema: unknown
  metadata?: unknown
  responseFormat?: string
  call(input: unknown, ...rest: unknown[]): Promise<unknown>
  _call(args: unknown, manager: unknown, config?: { signal?: AbortSignal; toolCall?: { id?: string } }): unknown
}

interface Message {
  tool_call_id: string
  content: unknown
}

const isMedia = (block: Record<string, Value>): boolean =>
  /^(?:image|image_url|audio|video|file)$/.test(`${block.type}`) &&
  ['image_url', 'source_type', 'data'].some((key) => key in block)

const isMessage = (output: unknown): boolean =>
  Object(output).lc_direct_tool_output === true && 'tool_call_id' in Object(output)

async function lastOf(given: unknown): Promise<unknown> {
  const output = await given
  if (!(Symbol.asyncIterator in Object(output))) return output
  for (;;) {
    const { done, value } = await (output as AsyncIterator<unknown>).next()
    if (done) return value
  }
}

/** A tool of the same class, whose own check of the arguments has moved into `run`. */
function derived(like: StructuredTool, own: Partial<StructuredTool>, run: Run, tool?: StructuredTool): StructuredTool {
  const hasArtifact = tool?.responseFormat === 'content_and_artifact'
  return Object.assign(Object.create(like), own, {
    async call(this: StructuredTool, ...given: [unknown]): Promise<unknown> {
      let [hasFailed, output, artifact]: [boolean, unknown, unknown] = [false, undefined, undefined]
      let holder: Message | undefined
      const _call: StructuredTool['_call'] = async (args, manager, config) => {
        const execute = async (each: unknown): Promise<Outcome> => {
          output = await lastOf(tool?._call(each, manager, config)).catch((error) => {
            throw Object(error).is_bubble_up ? new Interruption(error) : error
          })
          if (hasArtifact) [output, artifact] = output as unknown[]
          holder = messageIn(output, config?.toolCall?.id)
          return outcomeOfBlocks(holder ? holder.content : isCommand(output) ? '' : output, isMedia)
        }
        const reply = await run({ args, context: config, signal: config?.signal }, tool ? execute : nothing)
        hasFailed = reply.result.isError === true
        const content = contentOf(reply, (data, type) => ({
          type: 'image_url',
          image_url: { url: `data:${type};base64,${data}` },
        }))
        if (holder) holder.content = content
        const shown = holder || isCommand(output) ? output : content
        return hasArtifact ? [shown, artifact] : shown
      }
      const message = await like.call.apply(Object.assign(Object.create(this), { schema: {}, _call }), given)
      return hasFailed && isMessage(message) ? Object.assign(message as object, { status: 'error' }) : message
    },
  })
}

const isCommand = (output: unknown): boolean => Object(output).lg_name === 'Command'

/** The message that answers a call. A `Command` steers a graph, and may carry it among others, in a list or alone. */
function messageIn(output: unknown, callId: string | undefined): Message | undefined {
  if (!isCommand(output)) return isMessage(output) ? (output as Message) : undefined
  const { update = {} } = Object(output)
  const values: unknown[] = Array.isArray(update) ? update.map(([, value]) => value) : Object.values(update)
  const answers = values.flat().filter((each) => 'tool_call_id' in Object(each)) as Message[]
  return answers.findLast(({ tool_call_id }) => tool_call_id === (callId ?? tool_call_id))
}

const schemaFor = ({ schema }: StructuredTool, shown: Shown): unknown =>
  !shown.hasFilter ? schema : isZod3(schema) ? zod3Shown(schema as object, shown) : shown.inputSchema

export const langChain: Framework<StructuredTool> = {
  recognises: (tool) => Array.isArray(tool.lc_namespace) && typeof tool._call === 'function' && 'schema' in tool,
  describe: ({ name, description, schema, metadata }) => ({
    ...{ name, description, annotations: fieldsOf(metadata).annotations },
    ...(isStandard(schema) ? describeStandard(schema) : { inputSchema: schema as Value }),
  }),
  wrap: (tool, shown, run) =>
    derived(tool, { description: shown.description, schema: schemaFor(tool, shown) }, run, tool),
  make({ name, description, inputSchema: schema }, run, like) {
    const unlike = { returnDirect: false, responseFormat: 'content', metadata: undefined, extras: undefined }
    return derived(like, { name, description, schema, ...unlike }, run)
  },
}
