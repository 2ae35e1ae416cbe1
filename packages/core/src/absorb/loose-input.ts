import { badOption } from '../errors/bad-option.js'
import type { ToolSchema } from './schema-source.js'
import { sourceOf } from './schema-source.js'

/** What we need of Zod 4, which both MCP SDKs bring with them. */
export interface LooseObjectMaker<Loose> {
  looseObject(shape: Record<never, never>): { meta(metadata: Record<string, unknown>): Loose }
}

/**
 * An `inputSchema` for `McpServer.registerTool`, in SDK 1 or 2, that advertises `schema` and lets any arguments
 * through. `McpServer` would otherwise refuse a call before `wrapTool` could mend it.
 *
 * @example
 * server.registerTool('list_issues', { inputSchema: looseInput(z, schema) }, wrapTool(listIssues, { schema }))
 */
export function looseInput<Loose>(zod: LooseObjectMaker<Loose>, schema: ToolSchema): Loose {
  if (typeof Object(zod).looseObject !== 'function')
    throw badOption('zod', 'something else', 'the z of Zod 4', "import { z } from 'zod/v4'")
  const { json, isSketch } = sourceOf(schema)
  if (isSketch)
    throw badOption(
      'schema',
      'one that cannot give its JSON Schema',
      'a JSON Schema, or a schema of Zod 4.2 or later',
      'looseInput(z, z.toJSONSchema(schema))',
    )
  // Zod takes an `id` in metadata for a name in its registry.
  const { id: _, ...advertised } = JSON.parse(JSON.stringify(json))
  return zod.looseObject({}).meta(advertised)
}
