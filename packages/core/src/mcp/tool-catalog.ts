import type { Callee } from '../calls/arguments.js'
import { takesFilter, withFilterArgument } from '../calls/filter-in-call.js'
import { restTool } from '../calls/keep/rest-tool.js'
import { hasApp, onlyReads, riskOf, sentToModel } from '../calls/tool-facts.js'
import { quoteInput } from '../errors/quote-input.js'
import { nearest } from '../paths/nearest.js'
import { type Config, hasBudget, matchesTool, type SettledSettings, settingsFor, someTool } from '../settings/config.js'
import { equalValues } from '../value/equal-values.js'
import { fieldsOf, isObject, type Value, type ValueObject } from '../value/value.js'
import { briefDefinition } from './brief-definition.js'
import { settingsOfClient } from './clients.js'
import { DESCRIBE_TOOL } from './describe-tool.js'
import { relaxed } from './output-schema.js'

/** What the proxy knows of the server's tools, and what it shows of them. */
export class ToolCatalog {
  /** As the server listed them. */
  private readonly tools = new Map<string, NamedTool>()
  /** Tools whose full definition has gone out with an error. */
  private readonly explained = new Set<string>()
  /** Whether a list was followed to its last page, since the server last said that it had changed. */
  isComplete = false
  /** The name that the client last gave. */
  client: string | undefined

  constructor(
    private readonly config: Config,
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

  /** A filter's output would not fit the schema of a structured copy that stays, nor an app. */
  takesFilter(name: string): boolean {
    const [tool = {}, settings] = [this.tools.get(name), this.settingsFor(name)]
    return !hasApp(tool) && (!('outputSchema' in tool) || settings.textOnly === true) && takesFilter(tool, settings)
  }

  mayRepeat(name: string): boolean {
    return this.takesFilter(name) && onlyReads(this.tools.get(name)?.annotations)
  }

  isReadByApp(name: string): boolean {
    return hasApp(this.tools.get(name) ?? {})
  }

  /** The user's settings overrule what is known of the client. */
  settingsFor(name: string): SettledSettings {
    return { ...settingsOfClient(this.client), ...settingsFor(this.config, name) }
  }

  calleeOf(name: string): Callee {
    const tool = this.tools.get(name)
    return { schema: tool?.inputSchema, risk: riskOf(tool ?? {}), settings: this.settingsFor(name) }
  }

  private ownTools(): ValueObject[] {
    return [
      ...(someTool(this.config, hasBudget) ? [restTool(this.hasJq)] : []),
      ...(someTool(this.config, ({ brief }) => brief) ? [DESCRIBE_TOOL] : []),
    ]
  }

  private inFull(tool: NamedTool): ValueObject | undefined {
    const settings = this.settingsFor(tool.name)
    const { hidden, enabled, description, textOnly } = settings
    if (hidden) return undefined
    const { outputSchema, ...withoutSchema } = tool
    const schema =
      outputSchema === undefined || (textOnly && enabled !== false && !hasApp(tool))
        ? undefined
        : relaxed(outputSchema, settings)
    const shown =
      schema === outputSchema ? tool : { ...withoutSchema, ...(schema !== undefined && { outputSchema: schema }) }
    const described = description === undefined ? shown : { ...shown, description }
    return this.takesFilter(tool.name)
      ? { ...described, inputSchema: withFilterArgument(fieldsOf(tool.inputSchema)) }
      : described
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

/** An empty cursor is a cursor. */
const isLastPage = ({ nextCursor }: ValueObject): boolean => (nextCursor ?? null) === null

type NamedTool = ValueObject & { name: string }

function isNamed(tool: Value | undefined): tool is NamedTool {
  return isObject(tool) && typeof tool.name === 'string'
}
