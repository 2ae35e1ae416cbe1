import { mapSchema } from '../absorb/map-schema.js'
import { riskOf } from '../calls/tool-facts.js'
import { writeJson } from '../formats/json/write-json.js'
import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf, isObject } from '../value/value.js'

/** Names, types, choices, defaults, shapes, and what references and transports depend on. */
const KEPT_KEYWORDS = new Set([
  ...['type', 'nullable', 'format', 'enum', 'const', 'default', 'required'],
  ...['properties', 'patternProperties', 'additionalProperties', 'items', 'prefixItems', 'anyOf', 'oneOf', 'allOf'],
  ...['$ref', '$defs', 'definitions', '$id', '$anchor', 'x-mcp-header'],
])

/** A full stop before a space, or a paragraph, list or heading. A line end within a sentence is only wrapping. */
const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs|etc|approx))[.!?](?=\s+[^\p{Ll}\s]|\s*\n)|[。！？]|(?=\n\s*(?:\n|[-*#] |[A-Z][\w ]*:))/u

export function firstSentence(description: string): string {
  const text = description.trim()
  const end = SENTENCE_END.exec(text)
  return (end ? text.slice(0, end.index + end[0].length) : text).replace(/\s+/g, ' ').trim()
}

/** A tool's definition with what a model needs to choose it and, most of the time, to call it. */
export function briefDefinition(tool: ValueObject): ValueObject {
  const { description, inputSchema } = tool
  // A warning may follow the first sentence, and where a tool says that it is destructive, stand in any description.
  const keepsWords = riskOf(tool) === 'destructive'
  return {
    ...tool,
    ...(typeof description === 'string' && riskOf(tool) === 'safe' && { description: firstSentence(description) }),
    ...(isObject(inputSchema) && { inputSchema: briefSchema(inputSchema, keepsWords) }),
  }
}

function briefSchema(schema: ValueObject, keepsWords: boolean): ValueObject {
  const text = writeJson(schema)
  const references = (text.match(/"\$ref":"[^"]*"/g) ?? []).join()
  const isKept = (keyword: string, value: Value): boolean =>
    (keepsWords && keyword === 'description') ||
    references.includes(`/${keyword}`) ||
    (KEPT_KEYWORDS.has(keyword) &&
      !(keyword === 'additionalProperties' && value !== false && Object.keys(fieldsOf(value)).length === 0))
  // Branches that only their bounds told apart would now match together, which `oneOf` forbids.
  const renamed = (keyword: string, part: ValueObject): string =>
    keyword === 'oneOf' && part.anyOf === undefined && !references.includes('/oneOf') ? 'anyOf' : keyword
  const brief = mapSchema(schema, (part) =>
    Object.fromEntries(
      Object.entries(part)
        .filter(([keyword, value]) => isKept(keyword, value))
        .map(([keyword, value]) => [renamed(keyword, part), value]),
    ),
  ) as ValueObject
  // A list under `items` is a tuple in the older dialects, and an error in the default one.
  return text.includes('"items":[') && schema.$schema !== undefined ? { ...brief, $schema: schema.$schema } : brief
}
