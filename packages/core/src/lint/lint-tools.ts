import { checkOptions, oneOf } from '../errors/bad-option.js'
import { writeJson } from '../formats/json/write-json.js'
import { counterFor, type Tokenizer } from '../tokens/count-tokens.js'
import { normalize } from '../value/normalize.js'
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
  | 'invalid-name'

/** An `error` breaks calls, a `warning` makes wrong ones likely, and a `note` is a matter of judgement. */
export type Severity = 'note' | 'warning' | 'error'

const SEVERITIES: readonly Severity[] = ['note', 'warning', 'error']

const SEVERITY_OF: Record<LintRule, Severity> = {
  'invalid-name': 'error',
  'header-parameter': 'error',
  'dependent-inputs': 'warning',
  'numeric-enum': 'warning',
  'missing-description': 'warning',
  'look-alike-tools': 'warning',
  'ambiguous-name': 'warning',
  'several-jobs': 'note',
  'vague-description': 'note',
  'format-without-example': 'note',
  'intent-on-read-only': 'note',
  'missing-intent': 'note',
}

export interface LintOptions {
  /** Rules to turn off. */
  disable?: readonly LintRule[]
  /** The least severity that fails. By default any finding does. */
  failOn?: Severity
  tokenizer?: Tokenizer
}

export interface Finding {
  rule: LintRule
  severity: Severity
  tool: string
  /** The tool's name, or `tool.parameter`. */
  place: string
  reason: string
  fix: string
}

export interface LintReport {
  /** Whether no finding is as severe as `failOn`. */
  pass: boolean
  findings: Finding[]
  /** What each definition costs, as compact JSON, in every request. */
  tools: { name: string; tokens: number }[]
  tokens: number
}

function rulesFor(tools: Definition[]): Record<LintRule, (tool: Definition) => Remark[]> {
  const twins = toolRules.lookAlikes(tools)
  const hintSinglesOut = tools.filter(({ destructive }) => destructive).length <= Math.max(3, tools.length / 2)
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
    'missing-intent': (tool) => toolRules.missingIntent(tool, hintSinglesOut),
    'invalid-name': toolRules.invalidName,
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
  const { disable = [], failOn = 'note', tokenizer } = options
  const least = SEVERITIES.indexOf(oneOf('failOn', failOn, SEVERITIES))
  const tools = readDefinitions(normalize(definitions))
  const rules = rulesFor(tools)
  const names = Object.keys(rules) as LintRule[]
  const off = disable.map((rule) => oneOf('rule', rule, names))
  const findings = tools.flatMap((tool) =>
    names
      .filter((rule) => !off.includes(rule))
      .flatMap((rule) =>
        (tool.isBuiltIn ? [] : rules[rule](tool)).map(({ parameter, reason, fix }): Finding => {
          return {
            rule,
            // One parameter without words is less of a gap than a whole tool.
            severity: rule === 'missing-description' && parameter !== undefined ? 'note' : SEVERITY_OF[rule],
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
    pass: findings.every(({ severity }) => SEVERITIES.indexOf(severity) < least),
    findings,
    tools: costs,
    tokens: costs.reduce((sum, { tokens }) => sum + tokens, 0),
  }
}
