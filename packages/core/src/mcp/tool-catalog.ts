import { absorb } from '../tools/absorb/absorb.js'
import type { Failure } from '../tools/best-message.js'
import { REST_TOOL } from '../tools/store/rest-tool.js'
import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf, isObject } from '../value/value.js'
import { hasBudget, type ProxyConfig, schemaFromRules, settingsFor } from './config.js'

export type Vetted = { args: ValueObject; mended: string[] } | { refusal: Failure }

/** What the proxy knows of the server's tools, and what it shows of them. */
export class ToolCatalog {
  private readonly tools = new Map<string, ValueObject>()

  constructor(
    private readonly config: ProxyConfig,
    private readonly textOnly: boolean,
  ) {}

  /** Learns from one page of `tools/list`, and returns the page to show: the same object if nothing changes. */
  rewritePage(page: ValueObject): ValueObject {
    const { tools } = page
    if (!Array.isArray(tools)) return page
    const shown = tools.flatMap((tool) =>
      isObject(tool) && typeof tool.name === 'string' ? this.rewriteTool(tool, tool.name) : [tool],
    )
    if (hasBudget(this.config) && !page.nextCursor) shown.push(REST_TOOL)
    return shown.length === tools.length && shown.every((tool, at) => tool === tools[at])
      ? page
      : { ...page, tools: shown }
  }

  definitionOf(name: string): { schema?: Value; destructive?: boolean } {
    const { inputSchema, annotations } = this.tools.get(name) ?? {}
    const { destructiveHint, readOnlyHint } = fieldsOf(annotations)
    return { schema: inputSchema, destructive: (destructiveHint === true && readOnlyHint !== true) || undefined }
  }

  /** Applies the config to a call before it goes to the server. */
  vet(name: string, args: ValueObject): Vetted {
    const { hidden, enabled, absorb: rules } = settingsFor(this.config, name)
    if (hidden)
      return { refusal: { message: `Unknown tool ${JSON.stringify(name)}`, expected: 'one of the listed tools' } }
    if (rules === undefined || enabled === false) return { args, mended: [] }
    const { schema, destructive } = this.definitionOf(name)
    // Until the tool is listed, it may be destructive for all we know.
    const absorbed = absorb(args, isObject(schema) ? schema : schemaFromRules(rules), {
      destructive: destructive ?? !schema,
      ...rules,
    })
    return absorbed.ok
      ? { args: absorbed.args as ValueObject, mended: absorbed.changes.map(({ message }) => message) }
      : { refusal: absorbed.error }
  }

  private rewriteTool(tool: ValueObject, name: string): Value[] {
    this.tools.set(name, tool)
    const { hidden, enabled, description } = settingsFor(this.config, name)
    if (hidden) return []
    const { outputSchema, ...withoutSchema } = tool
    const shown = this.textOnly && enabled !== false && outputSchema !== undefined ? withoutSchema : tool
    return [description === undefined ? shown : { ...shown, description }]
  }
}
