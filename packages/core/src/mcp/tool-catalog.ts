import { quoteInput } from '../errors/quote-input.js'
import { nearest } from '../paths/nearest.js'
import { restTool } from '../present/ask/rest-tool.js'
import type { Failure } from '../tools/best-message.js'
import { equalValues } from '../value/equal-values.js'
import type { Value, ValueObject } from '../value/value.js'
import { isObject } from '../value/value.js'
import { absorbForServer } from './absorb-for-server.js'
import { briefDefinition } from './brief-definition.js'
import type { ProxyConfig } from './config.js'
import { hasBriefTools, hasBudget, matchesTool, rulesFor, settingsFor } from './config.js'
import { DESCRIBE_TOOL } from './describe-tool.js'
import type { Risk } from './tool-facts.js'
import { hasApp, riskOf, sentToModel } from './tool-facts.js'

export type Vetted = { args: ValueObject; mended: string[] } | { refusal: Failure }

/** What the proxy knows of the server's tools, and what it shows of them. */
export class ToolCatalog {
  /** As the server listed them. */
  private readonly tools = new Map<string, NamedTool>()
  /** Tools whose full definition has gone out with an error. */
  private readonly explained = new Set<string>()
  /** Whether a list was followed to its last page, since the server last said that it had changed. */
  isComplete = false

  constructor(
    private readonly config: ProxyConfig,
    private readonly textOnly: boolean,
    private readonly hasJq: boolean,
    private readonly warnOnce: (message: string) => void,
  ) {}

  learn(page: ValueObject): void {
    const { tools } = page
    for (const tool of Array.isArray(tools) ? tools : []) if (isNamed(tool)) this.tools.set(tool.name, tool)
    if (!isLastPage(page)) return
    this.isComplete = true
    this.warnOfUnusedNames()
  }

  forget(): void {
    this.tools.clear()
    this.explained.clear()
    this.isComplete = false
  }

  /** The page of `tools/list` to show: the same object if nothing changes. Our own tools go on the last page. */
  showPage(page: ValueObject): ValueObject {
    const { tools } = page
    if (!Array.isArray(tools)) return page
    const shown = tools.flatMap((tool) => (isNamed(tool) ? this.show(tool) : [tool]))
    if (isLastPage(page)) shown.push(...this.ownTools())
    return shown.length === tools.length && shown.every((tool, at) => tool === tools[at])
      ? page
      : { ...page, tools: shown }
  }

  /** The full definitions of all that the model may call. */
  visible(): Map<string, ValueObject> {
    const listed = [...this.tools.values()].map((tool) => this.inFull(tool)).filter(isNamed)
    return new Map([...listed, ...this.ownTools()].map((tool) => [String(tool.name), tool]))
  }

  /** What a shortened tool's first error should add. */
  explainOnce(name: string): string | undefined {
    const tool = this.tools.get(name)
    const full = tool && !this.explained.has(name) ? this.inFull(tool) : undefined
    if (tool === undefined || full === undefined || equalValues(this.show(tool)[0], full)) return undefined
    this.explained.add(name)
    return `The tool's full definition: ${sentToModel(full)}`
  }

  knows(name: string): boolean {
    return this.tools.has(name)
  }

  isReadByApp(name: string): boolean {
    return hasApp(this.tools.get(name) ?? {})
  }

  /** Until a tool is listed, it may be destructive for all we know. */
  definitionOf(name: string): { schema?: Value; risk: Risk } {
    const tool = this.tools.get(name)
    return { schema: tool?.inputSchema, risk: tool?.inputSchema ? riskOf(tool) : 'destructive' }
  }

  /** Applies the config to a call before it goes to the server. */
  vet(name: string, args: ValueObject): Vetted {
    if (settingsFor(this.config, name).hidden)
      return { refusal: { message: `Unknown tool ${JSON.stringify(name)}`, expected: 'one of the listed tools' } }
    const { schema, risk } = this.definitionOf(name)
    const rules = rulesFor(this.config, name, risk)
    if (rules === undefined) return { args, mended: [] }
    const absorbed = absorbForServer(args, schema, rules)
    if (!absorbed.ok && risk === 'unstated' && rules.destructive) this.warnOnce(UNSTATED_RISK)
    return absorbed.ok
      ? { args: absorbed.args as ValueObject, mended: absorbed.changes.map(({ message }) => message) }
      : { refusal: absorbed.error }
  }

  private ownTools(): ValueObject[] {
    return [
      ...(hasBudget(this.config) ? [restTool(this.hasJq)] : []),
      ...(hasBriefTools(this.config) ? [DESCRIBE_TOOL] : []),
    ]
  }

  private inFull(tool: NamedTool): ValueObject | undefined {
    const { hidden, enabled, description } = settingsFor(this.config, tool.name)
    if (hidden) return undefined
    const { outputSchema, ...withoutSchema } = tool
    const dropsSchema = this.textOnly && enabled !== false && outputSchema !== undefined && !hasApp(tool)
    const shown = dropsSchema ? withoutSchema : tool
    return description === undefined ? shown : { ...shown, description }
  }

  private show(tool: NamedTool): Value[] {
    const full = this.inFull(tool)
    const { brief, enabled, description } = settingsFor(this.config, tool.name)
    if (full === undefined || !brief || enabled === false) return full ? [full] : []
    return [{ ...briefDefinition(full), ...(description !== undefined && { description }) }]
  }

  private warnOfUnusedNames(): void {
    const names = [...this.tools.keys()]
    for (const pattern of Object.keys(this.config.tools ?? {})) {
      if (names.some((name) => matchesTool(pattern, name))) continue
      const guess = names.length > 0 ? `; the nearest is ${quoteInput(nearest(pattern, names, 1)[0])}` : ''
      this.warnOnce(`The config names ${quoteInput(pattern)}, but the server has no such tool${guess}.`)
    }
  }
}

const UNSTATED_RISK =
  'Tools without annotations count as destructive, so only explicit absorb rules apply to them. To mend one from its schema, set "absorb" under its own name.'

/** An empty cursor is a cursor. */
const isLastPage = ({ nextCursor }: ValueObject): boolean => (nextCursor ?? null) === null

type NamedTool = ValueObject & { name: string }

function isNamed(tool: Value | undefined): tool is NamedTool {
  return isObject(tool) && typeof tool.name === 'string'
}
