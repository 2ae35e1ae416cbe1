import type { Readable } from 'node:stream'
import type { Value, ValueObject } from 'toonsmith'
import { fieldsOf, isObject, writeJson } from 'toonsmith/private'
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

const METHOD_NOT_FOUND = -32601

/** A server may ask things of its own, and wait for the answer. */
function replyTo(method: Value): object {
  return method === 'ping' ? { result: {} } : { error: { code: METHOD_NOT_FOUND, message: 'Method not found' } }
}

/** A server that has no `initialize` is of the newer revision. Any other refusal of it is the real reason. */
function whyNotListed(ofInitialize: Value | undefined, ofList: Value | undefined): string {
  const { code, message } = fieldsOf(ofInitialize)
  return message !== undefined && code !== METHOD_NOT_FOUND
    ? `The server refused to initialize: ${message}`
    : `The server did not list its tools: ${fieldsOf(ofList).message}`
}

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
      if (message?.id !== undefined && message.method !== undefined)
        send({ id: message.id, ...replyTo(message.method) })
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
    const { result, error } = await ask('initialize', {
      protocolVersion: '2025-11-25',
      capabilities: {},
      clientInfo: CLIENT,
    })
    if (result !== undefined) send({ method: 'notifications/initialized' })
    const tools = new Map<string, Value>()
    // An empty cursor is a cursor. One that comes twice would lead in a circle.
    const cursors = new Set<Value | undefined>([undefined])
    for (const cursor of cursors) {
      const page = await ask('tools/list', { ...(result === undefined && STATELESS), cursor })
      if (!isObject(page.result) || !Array.isArray(page.result.tools)) {
        throw failure('COMMAND_FAILED', whyNotListed(error, page.error), 'a list of tools', HINT)
      }
      for (const tool of page.result.tools) tools.set(writeJson(tool), tool)
      cursors.add(page.result.nextCursor ?? undefined)
    }
    return [...tools.values()]
  } finally {
    clearTimeout(timer)
    server.stop()
    await server.ended
  }
}
