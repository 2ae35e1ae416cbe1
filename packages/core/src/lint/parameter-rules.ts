import { branchesOf, choicesOf, flatten, typesOf } from '../absorb/json-schema.js'
import { listNames } from '../errors/quote-input.js'
import { mentions, wordsOf } from '../value/words.js'
import type { Definition, Parameter } from './read-definitions.js'
import type { Remark } from './remark.js'

type Check = (parameter: Parameter, tool: Definition) => Omit<Remark, 'parameter'> | undefined

const eachParameter =
  (check: Check) =>
  (tool: Definition): Remark[] =>
    tool.parameters.flatMap((parameter) => {
      const remark = check(parameter, tool)
      return remark ? [{ parameter: parameter.path, ...remark }] : []
    })

const choicesFor = ({ schema }: Parameter, { root }: Definition): unknown[] =>
  (choicesOf(schema, root) ?? choicesOf(flatten(schema.items, root), root) ?? []).filter((choice) => choice !== null)

const DEPENDENCE =
  /\b(?:(?:required|needed|mandatory|ignored) (?:only )?(?:if|when|unless|with|for)|only (?:\w+ ){0,2}(?:if|when|with)|must (?:also )?be (?:\w+ ){1,2}(?:if|when|with)|mutually exclusive|(?:can ?not|can't|must not|do not) (?:be )?(?:use|combine|set|specif|provide)\w*|requires|depends on)\b/i

/** Whether a condition speaks of a parameter, and not of a thing with the same word in its name: "a remote branch". */
function namesParameter(condition: string, name: string): boolean {
  if (!mentions(condition, name)) return false
  const [word, ...more] = wordsOf(name)
  if (more.length > 0 || ['`', '"', "'"].some((quote) => condition.includes(quote + name + quote))) return true
  const before = '(?:if|when|unless|with|without|for|requires|on|and|or|both|the)'
  const after = '(?: (?:is|are|was|and|or|parameter|argument|option|field|flag)\\b| ?[=.,;:)]|$)'
  return new RegExp(`\\b${before} ${word}s?${after}`, 'i').test(condition)
}

export function dependentInputs(tool: Definition): Remark[] {
  const { schema } = tool
  const fix = 'Split it into tools with fixed inputs, or merge the inputs into one that is always valid.'
  const keyword = ['dependentRequired', 'dependentSchemas', 'dependencies', 'if'].find(
    (each) => schema[each] !== undefined,
  )
  const found = keyword ?? (branchesOf(schema).length > 1 ? (schema.oneOf ? 'oneOf' : 'anyOf') : undefined)
  if (found)
    return [{ reason: `Its schema makes some inputs depend on others (${found}), which models often overlook.`, fix }]
  const siblings = tool.parameters.filter(({ isTopLevel }) => isTopLevel).slice(0, 100)
  return eachParameter(({ name, description }) => {
    const condition = description.slice(Math.max(0, description.search(DEPENDENCE))).split(/\.\s/)[0]
    const other =
      DEPENDENCE.test(description) &&
      siblings.find((each) => each.name !== name && namesParameter(condition, each.name))
    return other ? { reason: `Whether it applies depends on "${other.name}", and only prose says so.`, fix } : undefined
  })(tool)
}

/** The number in "1 = urgent" or "2 (high)", but not in "0-based". */
const EXPLAINED_CODE = /\b\d+(?= ?(?:=|:|-(?!based|index)|is|for|means|\() ?\p{L})/gu
/** Such a number is a position or an amount, whatever its description says of particular values. */
const COUNTS = /^(?:page|idx|index|offset|limit|count|size|number|depth)$/

export const numericEnum = eachParameter((parameter, tool) => {
  const choices = choicesFor(parameter, tool)
  const explained =
    new Set(parameter.description.match(EXPLAINED_CODE)).size >= 2 && !COUNTS.test(wordsOf(parameter.name).at(-1) ?? '')
  // Small whole numbers in a row are codes. Page sizes or angles mean what they say.
  const isCodes =
    choices.length > 1 &&
    choices.every(
      (choice) =>
        /^-?\d+$/.test(String(choice)) && (explained || Math.abs(Number(choice)) <= Math.max(9, choices.length)),
    )
  const isNumber = typesOf(parameter.schema).some((type) => type === 'integer' || type === 'number')
  if (!isCodes && !(isNumber && explained && choices.length === 0)) return undefined
  return {
    reason: `Its values are numeric codes${choices.length > 0 ? ` (${listNames(choices.map(String), 8)})` : ''}, which a model must look up and can mix up.`,
    fix: 'Take words, such as enum: ["urgent", "high", "low"], and map them to codes in the handler.',
  }
})

export const headerParameter = eachParameter(({ name, inHeader }) =>
  inHeader && name.toLowerCase() !== 'authorization'
    ? {
        reason: 'It travels in a header, and many tool bridges cannot let a model set one.',
        fix: `Move "${name}" to the query or the body, or set it in the client.`,
      }
    : undefined,
)

const VERBS =
  /^(?:list|get|read|search|find|create|new|add|insert|update|edit|set|write|delete|remove|close|open|select|move|copy|start|stop|restart|send|cancel|archive|approve|reject|upload|download)$/

export const severalJobs = eachParameter((parameter, tool) => {
  if (!parameter.isTopLevel || !/^(?:action|op|operation|command|cmd|mode|method|task|type)$/i.test(parameter.name))
    return undefined
  const jobs = choicesFor(parameter, tool)
    .map(String)
    .filter((choice) => VERBS.test(wordsOf(choice)[0] ?? ''))
  if (jobs.length < 2) return undefined
  return {
    reason: `It chooses among several jobs (${listNames(jobs, 6)}), so the other inputs and the risk differ from call to call.`,
    fix: `Make a tool for each job, such as ${tool.name}_${jobs[0]} and ${tool.name}_${jobs[1]}.`,
  }
})

const TIME_NAME = /(?:^| )(?:date|datetime|timestamp|since|until|deadline|cron)$|. at$/
const FORMAT_WORDS = /\b(?:iso[ -]?8601|rfc[ -]?3339|yyyy|cron|in the format|formatted as)\b/i
const SHOWS_EXAMPLE = /\be\.g\.|\bexamples?\b|\bsuch as\b|\blike [`"'\d]|\d{4}-\d\d|[`"'][^`"' ]*\d[^`"']*[`"']/i
const WELL_KNOWN_FORMATS = [
  'uri',
  'url',
  'uri-reference',
  'email',
  'uuid',
  'hostname',
  'ipv4',
  'ipv6',
  'binary',
  'byte',
  'password',
]

export const formatWithoutExample = eachParameter((parameter, tool) => {
  const { name, schema, description } = parameter
  if (
    !typesOf(schema).includes('string') ||
    choicesFor(parameter, tool).length > 0 ||
    WELL_KNOWN_FORMATS.includes(schema.format ?? '')
  )
    return undefined
  const hasFormat =
    schema.format ?? schema.pattern ?? (TIME_NAME.test(wordsOf(name).join(' ')) || FORMAT_WORDS.test(description))
  if (
    !hasFormat ||
    (schema.examples ?? schema.example ?? schema.default) !== undefined ||
    parameter.hasExample ||
    SHOWS_EXAMPLE.test(description)
  )
    return undefined
  const sample = schema.pattern && !schema.format ? `a value that matches ${schema.pattern}` : 'e.g. "2026-01-31"'
  return {
    reason: 'It must follow a format, and nothing shows one.',
    fix: `Put an example in its description: ${sample}.`,
  }
})

const AMBIGUOUS: [name: RegExp, settledBy: RegExp, doubt: string, better: string][] = [
  [
    /^(?:user|account|person|customer|member|assignee)$/,
    /\b(?:id|e-?mail|name|username|login|handle)\b/i,
    'an id, a name or an email address',
    '_id',
  ],
  [
    /^(?:time|date|when)$/,
    /seconds?\b|\b(?:ms|minutes?|hours?|iso|rfc|unix|epoch|yyyy)|\d{4}-\d\d/i,
    'a moment or a span, and in which unit',
    '_iso',
  ],
  [
    /^(?:timeout|duration|delay|interval)$/,
    /seconds?\b|\b(?:ms|minutes?|hours?|days?|iso)\b/i,
    'in seconds or milliseconds',
    '_seconds',
  ],
  [/^(?:data|info|item|thing|obj|object|param|params|arg|val|stuff)$/, /(?:\S+\s+){4}/, 'anything at all', '_to_write'],
]

export const ambiguousName = eachParameter((parameter, tool) => {
  const { name, description, schema } = parameter
  const known = AMBIGUOUS.find(
    ([pattern, settledBy]) => pattern.test(name.toLowerCase()) && !settledBy.test(description),
  )
  if (!known || schema.properties || schema.format || choicesFor(parameter, tool).length > 0) return undefined
  return {
    reason: `"${name}" could be ${known[2]}, and its description does not say.`,
    fix: `Name what it holds, such as ${name}${known[3]}.`,
  }
})

const SELF_EVIDENT =
  /^(?:path|url|query|limit|offset|page|cursor|name|title|description|content|text|body|email)s?$|(?:_id|Id)s?$/

export const undescribedParameter = eachParameter((parameter, tool) => {
  const { name, description, schema, isTopLevel } = parameter
  const speaksForItself =
    schema.properties ??
    flatten(schema.items, tool.root).properties ??
    (SELF_EVIDENT.test(name) || choicesFor(parameter, tool).length > 0)
  if (description || !isTopLevel || speaksForItself || wordsOf(name).some((word) => mentions(tool.description, word)))
    return undefined
  return {
    reason: 'Neither it nor the tool has a word on what it is for.',
    fix: `Describe "${name}": what it means, its unit or format, and its default.`,
  }
})
