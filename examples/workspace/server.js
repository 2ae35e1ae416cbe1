// Tools that can do harm, on one folder, as an MCP server over stdio. Run it with the programs that its shell
// may start: node examples/workspace/server.js FOLDER ls grep npm
// It guards against a model's mistakes. It is no sandbox: a command has all the rights of whoever runs the server.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { toolError, wrapServer } from 'toonsmith/tools'
import { z } from 'zod'
import { edit, list, read, write } from './files.js'
import { Folder } from './folder.js'
import { shell } from './shell.js'

const [root = '.', ...allowed] = process.argv.slice(2)
const folder = new Folder(root)
const server = wrapServer(new McpServer({ name: 'workspace', version: '1.0.0' }), {
  maxTokens: 2000,
  fold: true,
  tools: {
    // These two have budgets of their own, and what they give is quoted in edits.
    read: { verbatim: true, maxTokens: null },
    edit: { verbatim: true, maxTokens: null },
    shell: { maxTokens: 1500 },
  },
})

/**
 * Registers a tool whose every failure is a three-part result.
 * @template {z.ZodRawShape} Shape
 * @param {string} name
 * @param {string} description
 * @param {Shape} inputSchema
 * @param {(folder: Folder, args: z.infer<z.ZodObject<Shape>>, call: { allowed: string[], signal: AbortSignal }) => Promise<string>} run
 */
function register(name, description, inputSchema, run) {
  const annotations = name === 'read' || name === 'list' ? { readOnlyHint: true } : { destructiveHint: true }
  /** @type {(args: unknown, call: { signal: AbortSignal }) => Promise<import('toonsmith/tools').ToolResult>} */
  const handler = (args, { signal }) =>
    run(folder, /** @type {z.infer<z.ZodObject<Shape>>} */ (args), { allowed, signal }).then(
      (text) => ({ content: [{ type: /** @type {const} */ ('text'), text }] }),
      (failure) => toolError(folder.explain(failure)),
    )
  server.registerTool(
    name,
    { description, inputSchema: /** @type {z.ZodRawShape} */ (inputSchema), annotations },
    handler,
  )
}

const path = z.string().describe('Relative to the workspace, e.g. "src/app.js"')
const from = z.number().int().min(1).default(1).describe('The first line to show')
register('read', 'Gives the numbered lines of a text file, a page at a time.', { path, from }, read)
register('list', 'Lists a folder.', { path: path.default('.') }, list)
register(
  'edit',
  'Replaces text that occurs exactly once in a file.',
  { path, old: z.string().min(1).describe('The exact text, without line numbers'), new: z.string() },
  edit,
)
register(
  'write',
  'Creates a file. It replaces one only with overwrite.',
  { path, content: z.string(), overwrite: z.boolean().default(false) },
  write,
)
register(
  'shell',
  `Runs a command with sh in the workspace, and gives a digest of long output. It may start: ${allowed.join(', ') || 'no program'}.`,
  { command: z.string(), seconds: z.number().positive().max(600).default(60).describe('The time that it may take') },
  shell,
)

await server.connect(new StdioServerTransport())
