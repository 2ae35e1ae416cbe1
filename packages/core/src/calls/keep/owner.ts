import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { badOption } from '../../errors/bad-option.js'

/** What a transport knows of who is calling. */
export interface AuthInfo {
  clientId: string
  token: string
  extra?: Record<string, unknown>
}

/** Whose call it is. What is kept goes under the first name, and what is under any of them may be asked. */
export type Owner = readonly [name: string | undefined, ...others: string[]]

export const NOBODY: Owner = [undefined]

export const hashOf = (...texts: unknown[]): string => bytesToHex(sha256(utf8ToBytes(JSON.stringify(texts))))

/** The user, since many may share one client id. A stored entry may name the client alone. */
export function ownerOfAuth(authInfo: AuthInfo | undefined): Owner {
  if (authInfo === undefined) return NOBODY
  const { clientId, token, extra } = authInfo
  return [
    `user:${(extra?.sub ?? '') === '' ? hashOf('token', clientId, token) : hashOf(clientId, extra?.sub)}`,
    clientId,
  ]
}

/** What the option `owner` returned. */
export function ownerNamed(name: unknown): Owner {
  if (name === undefined || typeof name === 'string') return [name]
  if (typeof name === 'number') return [`${name}`]
  throw badOption('owner', name, 'a function that returns a string at once', 'owner: () => user.id')
}
