import type { ProxyConfig } from 'toonsmith/mcp'
import { checkConfig } from 'toonsmith/mcp'
import { withExtras } from '../failure/failures.js'
import { Input } from '../io/input.js'

export async function readConfig(path: string | undefined): Promise<ProxyConfig> {
  if (path === undefined) return {}
  const value = (await Input.load(path, {})).readSettings()
  try {
    return checkConfig(value)
  } catch (error) {
    throw withExtras(error, { file: path, status: 2 })
  }
}
