import type { Absorbed } from '../../absorb/absorb.js'
import { absorb } from '../../absorb/absorb.js'
import type { ValueObject } from '../../value/value.js'

/** Sent on every turn, so every word counts. */
export const REST_TOOL = {
  name: 'toonsmith_more',
  description: 'Asks a result that was cut to fit. Prefer search or jq to paging.',
  inputSchema: {
    type: 'object',
    properties: {
      id: { type: 'string', description: 'From the notice of the cut' },
      search: { type: 'string', description: 'Text to find, e.g. "timeout"' },
      jq: { type: 'string', description: 'Filter for data, e.g. "[.items[]|select(.paid).total]|add"' },
      path: { type: 'string', description: 'A cut part, e.g. "items[3].body"' },
      offset: { type: 'integer', minimum: 0, description: 'As in "next: offset=20"' },
    },
    required: ['id'],
    additionalProperties: false,
  },
  annotations: { readOnlyHint: true },
}

export interface Question {
  id: string
  search?: string
  jq?: string
  path?: string
  offset?: number
}

/** Some clients fill every optional argument, with nothing. */
export function readQuestion(args: ValueObject): Absorbed<Question> {
  const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== '' && value !== null))
  return absorb(given, REST_TOOL.inputSchema, { rename: { query: 'search', filter: 'jq' } }) as Absorbed<never>
}
