import { ToonsmithError } from '../errors/toonsmith-error.js'
import { absorb, absorbAs } from '../tools/absorb/absorb.js'
import type { AbsorbRules } from '../tools/absorb/mend.js'
import { packValue } from '../tools/pack/pack.js'
import type { PackOptions } from '../tools/pack/pack-options.js'
import type { Value } from '../value/value.js'

export interface ToolSettings {
  /** `false` leaves the tool's calls and results alone. */
  enabled?: boolean
  hidden?: boolean
  description?: string
  /** Whether its results are a file's contents. By default that is judged from its name and arguments. */
  verbatim?: boolean
  /** Whether to fold its plain text, and to re-encode data that is not JSON. */
  fold?: boolean
  pack?: Omit<PackOptions, 'tokenizer' | 'offset'>
  absorb?: AbsorbRules
}

export interface ProxyConfig {
  /** For every tool, unless it says otherwise. */
  defaults?: ToolSettings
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
  ...{ enabled: flag, hidden: flag, description: text, verbatim: flag, fold: flag },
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
    ...{ template: text, legend: flag, fold: flag, literal: texts, patterns: flag, defaults: flag },
    notation: { enum: ['auto', 'dense', 'toon', 'json', 'lines'] },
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
    packValue([], { ...settings.pack, maxTokens: undefined }, () => 0)
  }
  return config
}

export function ownSettings({ tools = {} }: ProxyConfig, tool: string): ToolSettings {
  return Object.hasOwn(tools, tool) ? tools[tool] : {}
}

export function settingsFor(config: ProxyConfig, tool: string): ToolSettings {
  const own = ownSettings(config, tool)
  return { ...config.defaults, ...own, pack: { ...config.defaults?.pack, ...own.pack } }
}

export function hasBudget({ defaults = {}, tools = {} }: ProxyConfig): boolean {
  return [defaults, ...Object.values(tools)].some((settings) => settings.pack?.maxTokens !== undefined)
}

/** Stands in for a tool's schema while that is unknown: just enough for the rules' new names to exist. */
export function schemaFromRules({ rename = {} }: AbsorbRules): Record<string, unknown> {
  return { type: 'object', properties: Object.fromEntries(Object.values(rename).map((name) => [name, {}])) }
}
