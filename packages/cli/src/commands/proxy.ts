import { usageError } from '../failure/failures.js'
import { Child } from '../processes/child.js'
import { Recorder } from '../proxy/call-log.js'
import { readConfig } from '../proxy/config.js'
import { relay } from '../proxy/relay.js'
import { Session, type SessionOptions } from '../proxy/session.js'

interface ProxyFlags extends Omit<SessionOptions, 'config'> {
  config?: string
  maxTokens?: number
  log?: string
  capture?: string
}

export async function proxy(command: string[], flags: ProxyFlags): Promise<void> {
  const { maxTokens, log, capture } = flags
  if (flags.observe && log === undefined && capture === undefined) {
    throw usageError(
      '--observe has nowhere to write what it sees',
      '--log or --capture with it',
      'Try: toonsmith proxy --observe --log calls.jsonl -- SERVER',
    )
  }
  const config = await readConfig(flags.config)
  if (maxTokens !== undefined) config.defaults = { ...config.defaults, pack: { ...config.defaults?.pack, maxTokens } }
  const session = new Session({ ...flags, config }, new Recorder(log, capture))
  process.exit(await relay(await Child.start(command, ['pipe', 'pipe', 'inherit']), session))
}
