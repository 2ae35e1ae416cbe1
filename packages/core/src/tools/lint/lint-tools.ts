import { checkOptions, oneOf } from '../../errors/bad-option.js'
import { writeJson } from '../../formats/json/write-json.js'
import { counterFor, type Tokenizer } from '../../tokens/count-tokens.js'
import { normalize } from '../../value/normalize.js'
import * as parameterRules from './parameter-rules.js'
import { type Definition, readDefinitions } from './read-definitions.js'
import type { Remark } from './remark.js'
import * as toolRules from './tool-rules.js'

export type LintRule =
  | 'dependent-inputs'
  | 'numeric-enum'
  | 'header-parameter'
  | 'several-jobs'
  | 'missing-description'
  | 'vague-description'
  | 'format-without-example'
  | 'ambiguous-name'
  | 'look-alike-tools'
  | 'intent-on-read-only'
  | 'missing-intent'

export interface LintOptions {
  /** Rules to turn off. */
  disable?: readonly LintRule[]
  tokenizer?: Tokenizer
}

export interface Finding {
  rule: LintRule
  tool: string
  /** The tool's name, or `tool.parameter`. */
  place: string
  reason: string
  fix: string
}

export interface LintReport {
  /** Whether there are no findings. */
  pass: boolean
  findings: Finding[]
  /** What each definition costs, as compact JSON, in every request. */
  tools: { name: string; tokens: number }[]
  tokens: number
}

function rulesFor(tools: Definition[]): Record<LintRule, (tool: Definition) => Remark[]> {
  const twins = toolRules.lookAlikes(tools)
  const hintsTell = tools.filter(({ destructive }) => destructive).length <= Math.max(3, tools.length / 2)
  return {
    'dependent-inputs': parameterRules.dependentInputs,
    'numeric-enum': parameterRules.numericEnum,
    'header-parameter': parameterRules.headerParameter,
    'several-jobs': parameterRules.severalJobs,
    'missing-description': (tool) => [
      ...toolRules.missingDescription(tool),
      ...parameterRules.undescribedParameter(tool),
    ],
    'vague-description': toolRules.vagueDescription,
    'format-without-example': parameterRules.formatWithoutExample,
    'ambiguous-name': parameterRules.ambiguousName,
    'look-alike-tools': (tool) => toolRules.lookAlikeRemark(twins.get(tool)),
    'intent-on-read-only': toolRules.intentOnReadOnly,
    'missing-intent': (tool) => toolRules.missingIntent(tool, hintsTell),
  }
}

/**
 * Reviews tool definitions for what makes models misuse them. It takes an MCP `tools/list` result, OpenAI or
 * Anthropic function definitions, or an OpenAPI 3 document.
 *
 * @example
 * for (const { place, reason, fix } of lintTools(await client.listTools()).findings) console.log(place, reason, fix)
 */
export function lintTools(definitions: unknown, options: LintOptions = {}): LintReport {
  checkOptions(options)
  const { disable = [], tokenizer } = options
  const tools = readDefinitions(normalize(definitions))
  const rules = rulesFor(tools)
  const names = Object.keys(rules) as LintRule[]
  const off = disable.map((rule) => oneOf('rule', rule, names))
  const findings = tools.flatMap((tool) =>
    names
      .filter((rule) => !off.includes(rule))
      .flatMap((rule) =>
        rules[rule](tool).map(({ parameter, reason, fix }): Finding => {
          return {
            rule,
            tool: tool.name,
            place: parameter === undefined ? tool.name : `${tool.name}.${parameter}`,
            reason,
            fix,
          }
        }),
      ),
  )
  const count = counterFor(tokenizer)
  const costs = tools.map(({ name, sent }) => ({ name, tokens: count(writeJson(sent)) }))
  return {
    pass: findings.length === 0,
    findings,
    tools: costs,
    tokens: costs.reduce((sum, { tokens }) => sum + tokens, 0),
  }
}
