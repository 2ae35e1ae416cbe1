import { Session } from '../../src/mcp/session.js'
import { checkConfig } from '../../src/settings/config.ts'

export const texts = (...all) => ({ content: all.map((text) => ({ type: 'text', text })) })

/** The proxy's rules with no process: each function plays both sides of one exchange, and gives what the client sees. */
export function sessionWith(options = {}, runJq = async () => ({ fault: 'this test has no jq' })) {
  const [warnings, log] = [[], []]
  const { config = {}, textOnly, ...setup } = options
  const session = new Session({
    config: checkConfig(config, { overruled: { legend: false, textOnly, jq: config.defaults?.jq ?? runJq } }),
    ...{ warn: (message) => warnings.push(message), log: (call) => log.push(call), ...setup },
  })
  const sent = []
  let id = 0
  const ask = (method, params, result) => {
    const request = { jsonrpc: '2.0', id: ++id, method, params }
    const routed = session.fromClient(request)
    if (routed?.later) return routed.later.then((answer) => answer.result)
    if (routed?.toClient) return routed.toClient.result
    sent.push(routed?.toServer ?? request)
    const response = { jsonrpc: '2.0', id, result }
    const { toClient = response, later } = session.fromServer(response) ?? {}
    return later ? later.then((answer) => answer.result) : toClient.result
  }
  const call = (name, args, result) => ask('tools/call', { name, arguments: args }, result)
  return { session, ask, call, sent, warnings, log }
}
