import type { Absorbed } from '../absorb/absorb.js'
import { absorb } from '../absorb/absorb.js'
import type { ToolResult } from '../calls/tool-error.js'
import { toolError } from '../calls/tool-error.js'
import { listNames, quoteInput } from '../errors/quote-input.js'
import { writeJson } from '../formats/json/write-json.js'
import { nearest } from '../paths/nearest.js'
import type { Value, ValueObject } from '../value/value.js'

/** Sent on every turn, so every word counts. */
export const DESCRIBE_TOOL = {
  name: 'toonsmith_describe',
  description: "Gives these tools' full instructions.",
  inputSchema: {
    type: 'object',
    properties: { tools: { type: 'array', items: { type: 'string' } } },
    required: ['tools'],
  },
  annotations: { readOnlyHint: true },
}

const RULES = { rename: { tool: 'tools', name: 'tools', names: 'tools' } }

/** Answers a call of `DESCRIBE_TOOL` from the definitions that the model may see, by their names. */
export function describeTools(args: ValueObject, definitions: Map<string, ValueObject>): ToolResult {
  const read = absorb(args, DESCRIBE_TOOL.inputSchema, RULES) as Absorbed<{ tools: string[] }>
  if (!read.ok) return toolError(read.error)
  const listed = [...definitions.keys()]
  const names = [...new Set(read.args.tools.map((name) => ownName(name, definitions)))]
  const unknown = names.find((name) => !definitions.has(name))
  if (unknown === undefined && names.length > 0)
    return { content: names.map((name) => ({ type: 'text', text: writeJson(definitions.get(name) as Value) })) }
  return toolError({
    message: unknown === undefined ? 'No tool is named' : `Unknown tool ${quoteInput(unknown)}`,
    expected: `names of this server's tools: ${listNames(nearest(unknown ?? '', listed, 10), 10)}`,
    example: { tools: nearest(unknown ?? '', listed, 1) },
  })
}

/** Clients show the model a tool's name after that of its server: `mcp__github__get_issue`. */
function ownName(given: string, definitions: Map<string, ValueObject>): string {
  const endings = [...given.slice(0, 500).matchAll(/^|(?<=[_.:/-])/g)].map(({ index }) => given.slice(index))
  return endings.find((ending) => definitions.has(ending)) ?? given
}
