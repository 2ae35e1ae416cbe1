import { badOption } from '../errors/bad-option.js'
import { getOwn, isObject, type Value } from '../value/value.js'
import type { ToolSettings } from './options.js'
import { checkSettings, type Group } from './table.js'

/** The settings of a set of tools. */
export interface Config {
  /** For every tool, unless it says otherwise. */
  defaults?: ToolSettings
  /** By a tool's name, or by a pattern in which `*` is any characters and `?` is one. */
  tools?: Record<string, ToolSettings>
}

/** All that a config says of one tool. */
export interface SettledSettings extends ToolSettings {
  /** The paths that were set for other tools too, and so need not match anything in this one's results. */
  sharedPaths: string[]
}

const EXAMPLE = '{"defaults": {"maxTokens": 4000}, "tools": {"search": {"omit": ["body"]}}}'

/** A stored config may have some of a tool's settings under `pack`. */
export function flattened<Settings extends object>(given: Settings): Settings {
  const { pack, ...rest } = given as { pack?: Value }
  return isObject(pack) ? ({ ...rest, ...pack } as Settings) : given
}

/** Refuses now whatever would otherwise fail at a call. */
export function checkConfig(given: unknown, more: { groups?: Group[]; overruled?: ToolSettings } = {}): Config {
  const { groups = ['writing', 'tool', 'mcpTool'], overruled = {} } = more
  const table = (name: string, value: unknown): Record<string, Value> => {
    if (isObject(value as Value)) return value as Record<string, Value>
    throw badOption(name, value, 'an object', EXAMPLE)
  }
  const checked = (taker: string, value: unknown): ToolSettings => {
    const settings: ToolSettings = flattened(table(taker, value))
    checkSettings(settings, groups, taker)
    return Object.fromEntries(Object.entries(settings).filter(([, each]) => each !== undefined))
  }
  const { defaults = {}, tools = {}, ...others } = table('config', given)
  for (const name of Object.keys(others)) throw badOption('key of the config', name, 'defaults or tools', EXAMPLE)
  const ofTools = Object.entries(table('tools', tools)).map(([name, each]) => [name, checked(`tools.${name}`, each)])
  return {
    defaults: overlay(checked('defaults', defaults), checked('defaults', overruled)),
    tools: Object.fromEntries(ofTools),
  }
}

export function matchesTool(pattern: string, tool: string): boolean {
  if (!/[*?]/.test(pattern)) return pattern === tool
  const source = pattern
    .replace(/[^\w*?]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.')
  return new RegExp(`^${source}$`, 's').test(tool)
}

/** What is to be left out adds up, so that no tool's setting can bring back a secret. */
export function overlay<Settings extends ToolSettings>(under: Settings, over: Partial<Settings>): Settings {
  const added = (name: 'omit' | 'literal'): object | undefined =>
    (under[name] ?? over[name]) && { [name]: [...new Set([...(under[name] ?? []), ...(over[name] ?? [])])] }
  const given = Object.entries(over).filter(([, value]) => value !== undefined)
  return { ...under, ...Object.fromEntries(given), ...added('omit'), ...added('literal') }
}

/** The defaults, then the patterns that fit in their order, and then the tool's very name. */
export function settingsFor({ defaults = {}, tools = {} }: Config, tool: string): SettledSettings {
  const patterns = Object.keys(tools).filter((pattern) => pattern !== tool && matchesTool(pattern, tool))
  const shared = patterns.map((pattern) => tools[pattern]).reduce(overlay, defaults)
  const { omit = [], fields = [], labels = {} } = shared
  return { ...overlay(shared, getOwn(tools, tool) ?? {}), sharedPaths: [...omit, ...fields, ...Object.keys(labels)] }
}

/** For a result whose tool is not known: all that any tool omits, and the least budget. */
export function strictestOf({ defaults = {}, tools = {} }: Config): Partial<SettledSettings> {
  const all = [defaults, ...Object.values(tools)]
  const omit = all.flatMap((each) => each.omit ?? [])
  const budgets = all.flatMap((each) => each.maxTokens ?? [])
  return {
    ...(omit.length > 0 && { omit, sharedPaths: omit }),
    ...(budgets.length > 0 && { maxTokens: Math.min(...budgets) }),
  }
}

export function someTool({ defaults = {}, tools = {} }: Config, test: (settings: ToolSettings) => unknown): boolean {
  return [defaults, ...Object.values(tools)].some(test)
}

export const hasBudget = ({ maxTokens }: ToolSettings): boolean => typeof maxTokens === 'number'

/** Whether a result must rather be withheld than go out as it came. */
export const isGuarded = (settings: ToolSettings): boolean =>
  hasBudget(settings) || (settings.omit ?? settings.fields) !== undefined
