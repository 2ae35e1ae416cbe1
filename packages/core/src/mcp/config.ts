import { absorb, absorbAs } from '../absorb/absorb.js'
import type { AbsorbRules } from '../absorb/mend.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import type { PackOptions } from '../present/options.js'
import { POLICIES } from '../present/policies.js'
import { Presenter } from '../present/presenter.js'
import type { Value } from '../value/value.js'
import { getOwn } from '../value/value.js'
import type { Risk } from './tool-facts.js'

export interface ToolSettings {
  /** `false` leaves the tool's calls and results alone. */
  enabled?: boolean
  hidden?: boolean
  description?: string
  /** Whether its results are a file's contents. By default that is judged from its name and arguments. */
  verbatim?: boolean
  /** Whether to fold its plain text, and to re-encode data that is not JSON. */
  fold?: boolean
  /** Whether to shorten its definition. */
  brief?: boolean
  /** What a budget must not cut. */
  keepWhole?: ('errors' | 'resources')[]
  pack?: Omit<PackOptions, 'tokenizer' | 'offset'>
  absorb?: AbsorbRules
}

export interface ProxyConfig {
  /** For every tool, unless it says otherwise. */
  defaults?: ToolSettings
  /** By a tool's name, or by a pattern in which `*` is any characters and `?` is one. */
  tools?: Record<string, ToolSettings>
}

const [flag, text, table] = [{ type: 'boolean' }, { type: 'string' }, { type: 'object' }]
const texts = { type: 'array', items: text }
const closed = (properties: object): Record<string, unknown> => ({
  type: 'object',
  properties,
  additionalProperties: false,
})
const SETTINGS = closed({
  ...{ enabled: flag, hidden: flag, description: text, verbatim: flag, fold: flag, brief: flag },
  keepWhole: { type: 'array', items: { enum: ['errors', 'resources'] } },
  absorb: closed({ rename: table, values: table, ignore: texts, destructive: flag }),
  pack: closed({
    ...{
      summary: text,
      noun: text,
      notes: texts,
      next: texts,
      context: table,
      fields: texts,
      omit: texts,
      labels: table,
    },
    ...{ template: text, legend: flag, fold: flag, literal: texts, patterns: flag, defaults: flag, names: flag },
    reader: { enum: ['large', 'small'] },
    notation: { enum: ['auto', 'dense', 'toon', 'json', 'lines'] },
    keep: { enum: ['start', 'ends', 'unusual', 'overview'] },
    maxTokens: { type: 'integer', minimum: 1 },
  }),
})
const SCHEMA = closed({ defaults: SETTINGS, tools: { type: 'object', additionalProperties: SETTINGS } })
const EXAMPLE = '{"tools": {"search": {"pack": {"maxTokens": 2000}, "absorb": {"rename": {"q": "query"}}}}}'

/** Refuses now whatever would otherwise fail quietly at a call. */
export function checkConfig(value: Value): ProxyConfig {
  const checked = absorbAs('setting', value, SCHEMA, { destructive: true })
  if (!checked.ok) {
    const { message: problem, expected = '' } = checked.error
    throw new ToonsmithError({ code: 'BAD_OPTION', problem, expected, hint: `For example: ${EXAMPLE}` })
  }
  const config = checked.args as ProxyConfig
  for (const settings of [config.defaults ?? {}, ...Object.values(config.tools ?? {})]) {
    absorb({}, {}, settings.absorb)
    new Presenter(POLICIES.proxy, { count: () => 0 }).present({ value: [] }, { ...settings.pack, maxTokens: undefined })
  }
  return config
}

export function matchesTool(pattern: string, tool: string): boolean {
  if (!/[*?]/.test(pattern)) return pattern === tool
  const source = pattern
    .replace(/[^\w*?]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.')
  return new RegExp(`^${source}$`, 's').test(tool)
}

const overlay = (under: ToolSettings, over: ToolSettings): ToolSettings => ({
  ...under,
  ...over,
  pack: { ...under.pack, ...over.pack },
})

/** What `tools` says of a tool: its patterns in their order, and then its very name. */
function ownSettings({ tools = {} }: ProxyConfig, tool: string): ToolSettings {
  const patterns = Object.keys(tools).filter((pattern) => pattern !== tool && matchesTool(pattern, tool))
  return [...patterns, tool].map((key) => getOwn(tools, key) ?? {}).reduce(overlay, {})
}

export function settingsFor(config: ProxyConfig, tool: string): ToolSettings {
  return overlay(config.defaults ?? {}, ownSettings(config, tool))
}

/** A tool that may be destructive gets only explicit rules, unless `absorb` was set under its very name. */
export function rulesFor(config: ProxyConfig, tool: string, risk: Risk): AbsorbRules | undefined {
  const { enabled, absorb: rules } = settingsFor(config, tool)
  if (rules === undefined || enabled === false) return undefined
  const isChosen = getOwn(config.tools ?? {}, tool)?.absorb !== undefined
  const destructive = risk === 'destructive' || (risk === 'unstated' && !isChosen)
  return { destructive, ...rules }
}

const allSettings = ({ defaults = {}, tools = {} }: ProxyConfig): ToolSettings[] => [defaults, ...Object.values(tools)]

export function hasBudget(config: ProxyConfig): boolean {
  return allSettings(config).some((settings) => settings.pack?.maxTokens !== undefined)
}

export function hasBriefTools(config: ProxyConfig): boolean {
  return allSettings(config).some(({ brief }) => brief)
}

/** A file is cut only by a budget that was set for its very tool. */
export function budgetFor(config: ProxyConfig, tool: string, isFile: boolean): number | undefined {
  return (isFile ? ownSettings : settingsFor)(config, tool).pack?.maxTokens
}
