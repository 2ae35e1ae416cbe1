import type { CallSettings } from '../calls/call.js'
import { fieldsOf, getOwn, type Value } from '../value/value.js'

/**
 * By the name that a client gives. `textOnly` is for one whose model reads only the structured copy, and in which no
 * program reads it: Codex is not here, since its scripts may. `npm run test:agents` checks these.
 */
const CLIENTS: Record<string, Pick<CallSettings, 'textOnly' | 'maxChars'>> = {
  // Of more than 50,000 characters, it shows only a preview.
  'claude-code': { textOnly: true, maxChars: 49_000 },
}

export const settingsOfClient = (name = ''): (typeof CLIENTS)[string] => getOwn(CLIENTS, name) ?? {}

/** From `initialize`, or from revision 2026-07-28 on from any request. */
export function clientNamedIn(params: Value | undefined): string | undefined {
  const { clientInfo, _meta } = fieldsOf(params)
  const { name } = fieldsOf(clientInfo ?? fieldsOf(_meta)['io.modelcontextprotocol/clientInfo'])
  return typeof name === 'string' ? name : undefined
}

/** `claude-code/2.1.358 (cli)` */
export const clientOfUserAgent = (header: string | undefined): string | undefined => header?.split('/')[0]
