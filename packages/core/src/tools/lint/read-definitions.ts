import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { fieldsOf, isObject, type Value, type ValueObject } from '../../value/value.js'
import { branchesOf, flatten, type JsonSchema } from '../json-schema.js'

export interface Parameter {
  name: string
  /** Dotted, for a nested one. */
  path: string
  schema: JsonSchema
  description: string
  inHeader: boolean
  isTopLevel: boolean
}

/** A tool, whichever way it was defined. */
export interface Definition {
  name: string
  description: string
  schema: JsonSchema
  parameters: Parameter[]
  /** What `$ref`s point into. */
  root: unknown
  readOnly: boolean | undefined
  destructive: boolean | undefined
  /** What a model is sent for it. */
  sent: Value
}

const METHODS = ['get', 'put', 'post', 'delete', 'patch', 'head', 'options']
const DEEPEST = 3
const text = (value: unknown): string => (typeof value === 'string' ? value.trim() : '')

/** Reads an MCP `tools/list` result, OpenAI or Anthropic function definitions, or an OpenAPI 3 document. */
export function readDefinitions(input: Value): Definition[] {
  const top = fieldsOf(input)
  if (top.openapi !== undefined) return fromOpenApi(top)
  const listed = Array.isArray(input) ? input : (top.tools ?? fieldsOf(top.result).tools ?? top.functions ?? [input])
  const entries = (Array.isArray(listed) ? listed : [null]).map((entry) => fieldsOf(fieldsOf(entry).function ?? entry))
  // An entry with a type and no name is one of the provider's built-in tools.
  const tools = entries.filter((entry) => entry.name !== undefined || entry.type === undefined)
  const isTool = (tool: ValueObject): boolean =>
    typeof tool.name === 'string' && (tool !== top || schemaOf(tool) !== undefined)
  if (tools.every(isTool) && (tools.length > 0 || entries[0] !== top)) return tools.map(fromFunction)
  throw new ToonsmithError({
    code: 'UNKNOWN_FORMAT',
    problem: 'This is not a set of tool definitions',
    expected: 'an MCP tools/list result, a list of OpenAI or Anthropic functions, or an OpenAPI 3 document',
    hint: 'For example: {"tools":[{"name":"get_issue","description":"…","inputSchema":{"type":"object"}}]}',
  })
}

function schemaOf(tool: ValueObject): Value | undefined {
  return tool.inputSchema ?? tool.input_schema ?? tool.parameters
}

function fromFunction(tool: ValueObject): Definition {
  const root = schemaOf(tool) ?? {}
  const { readOnlyHint, destructiveHint } = fieldsOf(tool.annotations)
  const schema = flatten(root, root)
  return {
    name: tool.name as string,
    description: text(tool.description),
    schema,
    parameters: parametersOf(schema, root, '', 0),
    root,
    readOnly: typeof readOnlyHint === 'boolean' ? readOnlyHint : undefined,
    destructive: readOnlyHint === true ? false : typeof destructiveHint === 'boolean' ? destructiveHint : undefined,
    sent: tool,
  }
}

function fromOpenApi(document: ValueObject): Definition[] {
  return Object.entries(fieldsOf(document.paths)).flatMap(([route, entry]) => {
    const item = fieldsOf(flatten(entry, document))
    return METHODS.filter((method) => isObject(item[method])).map((method): Definition => {
      const operation = fieldsOf(item[method])
      const listed = [item.parameters ?? [], operation.parameters ?? []]
        .flat()
        .map((each) => fieldsOf(flatten(each, document)))
      const own = [...new Map(listed.map((each) => [`${each.in} ${each.name}`, each])).values()].map(
        (each): Parameter => {
          const schema = { example: each.example ?? each.examples, ...flatten(each.schema, document) }
          const name = text(each.name)
          return {
            name,
            path: name,
            schema,
            description: text(each.description) || text(schema.description),
            inHeader: each.in === 'header',
            isTopLevel: true,
          }
        },
      )
      const [media] = Object.values(fieldsOf(flatten(operation.requestBody, document).content))
      const schema = flatten(fieldsOf(media).schema, document)
      const name = text(operation.operationId) || `${method.toUpperCase()} ${route}`
      const description = `${text(operation.summary)} ${text(operation.description)}`.trim()
      const readOnly = ['get', 'head', 'options'].includes(method)
      const parameters = [...own, ...parametersOf(schema, document, '', 0)]
      const sent = { name, description, parameters: listed, body: schema as Value }
      return {
        name,
        description,
        schema,
        parameters,
        root: document,
        readOnly,
        destructive: method === 'delete' || (readOnly ? false : undefined),
        sent,
      }
    })
  })
}

function parametersOf(object: JsonSchema, root: unknown, prefix: string, depth: number): Parameter[] {
  return Object.entries(fieldsOf(object.properties)).flatMap(([name, part]) => {
    const outer = flatten(part, root)
    // An optional value is often written as a union with null.
    const branches = branchesOf(outer)
      .map((branch) => flatten(branch, root))
      .filter((branch) => branch.type !== 'null')
    const schema = branches.length === 1 ? { ...branches[0], ...outer } : outer
    const path = prefix + name
    const inner =
      depth < DEEPEST
        ? parametersOf(schema.items ? flatten(schema.items, root) : schema, root, `${path}.`, depth + 1)
        : []
    return [
      { name, path, schema, description: text(schema.description), inHeader: false, isTopLevel: depth === 0 },
      ...inner,
    ]
  })
}
