import type { Absorbed } from '../../absorb/absorb.js'
import { absorb } from '../../absorb/absorb.js'
import { listNames } from '../../errors/quote-input.js'
import { isLog } from '../../present/cut/digest/digest.js'
import type { Directions, Settings } from '../../present/job.js'
import type { Reading } from '../../present/output.js'
import { findJsonParts } from '../../present/text/json-parts.js'
import { formatKey, formatPath } from '../../value/format-path.js'
import { findMainCollection } from '../../value/main-collection.js'
import type { Value, ValueObject } from '../../value/value.js'
import { fieldsOf } from '../../value/value.js'

/** Sent on every turn, so every word counts. */
export const REST_TOOL = {
  name: 'toonsmith_more',
  description: 'Asks a result that was cut to fit. Prefer search or jq to paging.',
  inputSchema: {
    type: 'object',
    properties: {
      id: { type: 'string', description: 'From the notice of the cut' },
      search: { type: 'string', description: 'Plain text to find' },
      regex: { type: 'string' },
      lines: { type: 'string', description: 'e.g. "120-160"' },
      jq: { type: 'string', description: 'Filter for data, e.g. "[.items[]|select(.paid).total]|add"' },
      path: { type: 'string', description: 'A cut part, e.g. "items[3].body"' },
      offset: { type: 'integer', minimum: 0, description: 'As in "next: offset=20"' },
    },
    required: ['id'],
    additionalProperties: false,
  },
  annotations: { readOnlyHint: true },
}

/** As it is listed. Without a way to run jq, that is not offered. */
export function restTool(hasJq: boolean): typeof REST_TOOL {
  if (hasJq) return REST_TOOL
  const { jq: _, ...properties } = REST_TOOL.inputSchema.properties
  const description = REST_TOOL.description.replace(' or jq', '')
  return { ...REST_TOOL, description, inputSchema: { ...REST_TOOL.inputSchema, properties } } as typeof REST_TOOL
}

export interface Question {
  id: string
  search?: string
  regex?: string
  lines?: string
  jq?: string
  path?: string
  offset?: number
}

/** Some clients fill every optional argument, with nothing. */
export function readQuestion(args: ValueObject): Absorbed<Question> {
  const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== '' && value !== null))
  const { fields, ...others } = given
  const asked = fields === undefined || 'path' in others ? given : { ...others, path: [fields].flat().join(',') }
  return absorb(asked, REST_TOOL.inputSchema, {
    rename: { query: 'search', filter: 'jq', pattern: 'regex' },
  }) as Absorbed<never>
}

const MOST_NAMED_FIELDS = 20

/** What a model may do about a result that was cut. */
export interface Means {
  hasJq?: boolean
  /** As in a `Call`. */
  mayRepeat?: boolean
}

/** How to ask the result of this id. A first page also names the fields that it does not show, if there is room. */
export function directionsTo(
  id: () => string,
  { what, text = '', isAnswer, wantsOutline }: Reading,
  options: Settings,
  means: Means = {},
): Directions[] {
  const { hasJq = true, mayRepeat } = means
  let ways: string[] | undefined
  const ofText = (): string[] => ['search', 'regex', 'lines', ...(findJsonParts(text).length > 0 ? ['jq'] : [])]
  const brief: Directions = ({ hasNext, isOverview, part }) => {
    ways ??= what.kind === 'data' && !isLog(text) ? ['jq', 'search', 'path'] : ofText()
    if (!hasJq) ways = ways.filter((way) => way !== 'jq')
    const example = part ? `, such as path=${JSON.stringify(formatPath(part))}` : ''
    // The paths of an answer are not those of the tool's result.
    const again = mayRepeat && what.kind === 'data' && (wantsOutline || !isAnswer) ? '. Or call again with jq' : ''
    return `Ask ${REST_TOOL.name} with id="${id()}" and one of: ${[...ways, ...(hasNext || (isOverview && !part) ? ['offset'] : [])].join(', ')}${example}${again}`
  }
  if (what.kind !== 'data' || options.offset) return [brief]
  let keys: string[] | undefined
  const withFields: Directions = (page) => {
    if (page.isOverview) return brief(page)
    keys ??= keysOfRecords(what.value)
    const unseen = keysNotIn(page.payload, keys).map(formatKey)
    return brief(page) + (unseen.length > 0 ? `. Further fields: ${listNames(unseen, MOST_NAMED_FIELDS)}` : '')
  }
  return [withFields, brief]
}

function keysOfRecords(value: Value): string[] {
  const keys = new Set<string>()
  for (const record of Object.values(findMainCollection(value)?.value ?? []))
    for (const key of Object.keys(fieldsOf(record))) keys.add(key)
  return [...keys]
}

function keysNotIn(page: string, keys: string[]): string[] {
  const words = new Set(page.match(/[\w$@.-]+/g))
  return keys.filter((key) => (/^[\w$@.-]+$/.test(key) ? !words.has(key) : !page.includes(key)))
}
