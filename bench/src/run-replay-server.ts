// An MCP server that answers each request with the result that the request carries in its `_meta`.
import { createInterface } from 'node:readline'

for await (const line of createInterface({ input: process.stdin })) {
  const { id, params } = JSON.parse(line)
  console.log(JSON.stringify({ jsonrpc: '2.0', id, result: params._meta.result }))
}
