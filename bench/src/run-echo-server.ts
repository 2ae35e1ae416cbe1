// The server behind the proxy in the speed benchmark: it answers every request with a result of about 20 KB.
import { createInterface } from 'node:readline'
import { resultText } from './speed/proxied-result.js'

for await (const line of createInterface({ input: process.stdin })) {
  const { id } = JSON.parse(line)
  console.log(JSON.stringify({ jsonrpc: '2.0', id, result: { content: [{ type: 'text', text: resultText(id) }] } }))
}
