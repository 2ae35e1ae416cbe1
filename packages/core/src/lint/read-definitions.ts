import { branchesOf, flatten, type JsonSchema } from '../absorb/json-schema.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { fieldsOf, getOwn, isObject, type Value, type ValueObject } from '../value/value.js'

export interface Parameter {
  name: string
  /** Dotted, for a nested one. */
  path: string
  schema: JsonSchema
  description: string
  inHeader: boolean
  isTopLevel: boolean
  /** Whether an example of the whole call, or of what holds it, shows it. */
  hasExample: boolean
}

/** A tool, whichever way it was defined. */
export interface Definition {
  name: string
  /** Not for an operation of OpenAPI, which a bridge names. */
  isNameGiven: boolean
  /** Whose API it is defined for, if not MCP's. */
  provider?: 'OpenAI' | 'Anthropic'
  /** One of the provider's own tools, which its models know. */
  isBuiltIn: boolean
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
  const entries = (Array.isArray(listed) ? listed : [null]).flatMap(unwrap)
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

/** OpenAI wraps a tool in an object that names its type, and groups tools in namespaces. */
function unwrap(entry: Value): ValueObject[] {
  const fields = fieldsOf(entry)
  if (fields.type === 'namespace' && Array.isArray(fields.tools)) return fields.tools.flatMap(unwrap)
  return [fieldsOf(fields.function ?? fields.custom ?? entry)]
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
    isNameGiven: true,
    provider: tool.parameters !== undefined ? 'OpenAI' : tool.input_schema !== undefined ? 'Anthropic' : undefined,
    isBuiltIn: !['function', 'custom', undefined].includes(tool.type as string) && schemaOf(tool) === undefined,
    description: text(tool.description),
    schema,
    parameters: parametersOf(schema, root, '', [tool.input_examples ?? []].flat()),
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
          // A parameter has a schema, or one inside `content`.
          const holder = fieldsOf(Object.values(fieldsOf(each.content))[0] ?? each)
          const schema = flatten(holder.schema, document)
          const name = text(each.name)
          return {
            name,
            path: name,
            schema,
            description: text(each.description) || text(schema.description),
            inHeader: each.in === 'header',
            isTopLevel: true,
            hasExample: [each, holder].some((part) => examplesIn(part, document).length > 0),
          }
        },
      )
      const [media] = Object.values(fieldsOf(flatten(operation.requestBody, document).content))
      const schema = flatten(fieldsOf(media).schema, document)
      const name = text(operation.operationId) || `${method.toUpperCase()} ${route}`
      const description = `${text(operation.summary)} ${text(operation.description)}`.trim()
      const readOnly = ['get', 'head', 'options'].includes(method)
      const parameters = [...own, ...parametersOf(schema, document, '', examplesIn(fieldsOf(media), document))]
      const sent = { name, description, parameters: listed, body: schema as Value }
      return {
        name,
        isNameGiven: false,
        isBuiltIn: false,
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

/** In OpenAPI, `examples` is a table of objects with a `value`. */
function examplesIn({ example, examples }: ValueObject, document: ValueObject): unknown[] {
  const named = Object.values(fieldsOf(examples)).map((each) => flatten(each, document).value)
  return [example, ...named].filter((each) => each !== undefined)
}

function parametersOf(object: JsonSchema, root: unknown, prefix: string, given: unknown[], depth = 0): Parameter[] {
  const examples = [given, object.example, object.examples].flat(2)
  return Object.entries(fieldsOf(object.properties)).flatMap(([name, part]) => {
    const outer = flatten(part, root)
    // An optional value is often written as a union with null.
    const branches = branchesOf(outer)
      .map((branch) => flatten(branch, root))
      .filter((branch) => branch.type !== 'null')
    const schema = branches.length === 1 ? { ...branches[0], ...outer } : outer
    // A request never holds it.
    if (schema.readOnly === true) return []
    const path = prefix + name
    const shown = examples.flatMap((example) => getOwn(fieldsOf(example), name) ?? [])
    const inner =
      depth < DEEPEST
        ? parametersOf(schema.items ? flatten(schema.items, root) : schema, root, `${path}.`, shown, depth + 1)
        : []
    return [
      {
        name,
        path,
        schema,
        description: text(schema.description),
        inHeader: false,
        isTopLevel: depth === 0,
        hasExample: shown.length > 0,
      },
      ...inner,
    ]
  })
}
