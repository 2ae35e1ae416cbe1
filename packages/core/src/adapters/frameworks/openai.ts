// The tools of `client.chat.completions.runTools`.
import { outcomeOfHandler } from '../../calls/call.js'
import { textOfReply } from '../../calls/reply.js'
import type { Value } from '../../value/value.js'
import { type Framework, judging, nothing, type Run } from './framework.js'
import type { Shown } from './shown-schema.js'

type Callback = (args: unknown, ...rest: unknown[]) => unknown

interface RunnableTool {
  type: 'function'
  function: {
    name?: string
    description?: string
    parameters?: Value
    strict?: boolean | null
    function?: Callback
    parse?(json: string): unknown
  }
  /** Where `zodFunction` keeps the two functions. */
  $callback?: Callback
  $parseRaw?(json: string): unknown
}

const parserOf = (tool: RunnableTool): RunnableTool['$parseRaw'] => tool.$parseRaw ?? tool.function.parse

function runnable({ name, description, inputSchema, isStrict }: Shown, run: Run, callback?: Callback): RunnableTool {
  const call: Callback = async (args, runner, context) => {
    const signal = Object(runner).controller?.signal
    const execute = async (each: unknown) => outcomeOfHandler(await callback?.(each, runner, context))
    return textOfReply(await run({ args, context, signal }, callback ? execute : nothing))
  }
  const definition = { name, description, parameters: inputSchema, strict: isStrict }
  return { type: 'function', function: { ...definition, parse: (json) => JSON.parse(json || '{}'), function: call } }
}

export const openAi: Framework<RunnableTool> = {
  recognises: (tool) => typeof (tool.$callback ?? Object(tool.function).function) === 'function' && 'function' in tool,
  describe(tool) {
    const { name, description, parameters, strict, function: callback } = tool.function
    const parse = parserOf(tool)
    return {
      ...{ name: name ?? callback?.name ?? '', description, inputSchema: parameters, isStrict: strict === true },
      // Without a parser, the function is given the text.
      judge: judging((args) => (parse ? parse(JSON.stringify(args)) : JSON.stringify(args))),
    }
  },
  wrap: (tool, shown, run) => runnable(shown, run, tool.$callback ?? tool.function.function),
  make: (shown, run) => runnable(shown, run),
}
