import type { Readable } from 'node:stream'
import type { Value } from 'toonsmith'
import type { ValueObject } from 'toonsmith/private'
import { fieldsOf, isObject } from 'toonsmith/private'
import manifest from '../../../../package.json' with { type: 'json' }
import { failure } from '../failure/failures.js'
import { byteLines } from '../io/byte-lines.js'
import { parseLine } from '../io/json-line.js'
import { Child } from './child.js'

const CLIENT = { name: 'toonsmith', version: manifest.version }
/** Revision 2026-07-28 has no `initialize`: each request says this instead. */
const STATELESS = {
  _meta: {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientInfo': CLIENT,
    'io.modelcontextprotocol/clientCapabilities': {},
  },
}
const HINT = 'Run the server by itself to see why, or lint a saved tools/list result.'

/** Starts a stdio MCP server, reads every page of its tools, and stops it. No tool is called. */
export async function listServerTools(command: string[], timeoutMs: number): Promise<Value[]> {
  const server = await Child.start(command, ['pipe', 'pipe', 'inherit'])
  const lines = byteLines(server.process.stdout as Readable)[Symbol.asyncIterator]()
  const send = (message: object): unknown =>
    server.process.stdin?.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  const deadline = Date.now() + timeoutMs
  const timer = setTimeout(() => server.stop(), timeoutMs)
  let id = 0
  const ask = async (method: string, params: object): Promise<ValueObject> => {
    send({ id: ++id, method, params })
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = parseLine(line.value)
      if (message?.id === id && message.method === undefined) return message
    }
    const late = Date.now() >= deadline
    const problem = late
      ? `The server did not answer ${method} within ${timeoutMs / 1000} s`
      : `The server ended before it answered ${method}`
    throw failure(
      late ? 'TIMEOUT' : 'COMMAND_FAILED',
      problem,
      'an MCP server that speaks over standard input and output',
      HINT,
    )
  }
  try {
    const { result } = await ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: CLIENT })
    if (result !== undefined) send({ method: 'notifications/initialized' })
    const tools: Value[] = []
    let cursor: Value | undefined
    do {
      const page = await ask('tools/list', { ...(result === undefined && STATELESS), cursor })
      if (!isObject(page.result) || !Array.isArray(page.result.tools)) {
        throw failure(
          'COMMAND_FAILED',
          `The server did not list its tools: ${fieldsOf(page.error).message}`,
          'a list of tools',
          HINT,
        )
      }
      tools.push(...page.result.tools)
      cursor = page.result.nextCursor
    } while (cursor)
    return tools
  } finally {
    clearTimeout(timer)
    server.stop()
    await server.ended
  }
}
