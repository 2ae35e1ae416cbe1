import type { SessionOptions } from 'toonsmith/mcp'
import { Session } from 'toonsmith/mcp'
import { counterFor } from 'toonsmith/private'
import type { TokenizerName } from 'toonsmith/tokens'
import { usageError, warn } from '../failure/failures.js'
import { Child } from '../processes/child.js'
import type { JqFlags } from '../processes/jq-flags.js'
import { jqFor } from '../processes/jq-flags.js'
import { readConfig } from '../proxy/read-config.js'
import { Recorder } from '../proxy/recorder.js'
import { relay } from '../proxy/relay.js'

interface ProxyFlags extends JqFlags, Omit<SessionOptions, 'config'> {
  config?: string
  maxTokens?: number
  fold?: boolean
  names?: boolean
  reader?: string
  briefTools?: boolean
  log?: string
  capture?: string
  tokenizer?: TokenizerName
}

export async function proxy(command: string[], flags: ProxyFlags): Promise<void> {
  const { maxTokens, reader, log, capture } = flags
  if (flags.observe && log === undefined && capture === undefined) {
    throw usageError(
      '--observe has nowhere to write what it sees',
      '--log or --capture with it',
      "Add --log calls.jsonl before the server's command.",
    )
  }
  const config = await readConfig(flags.config)
  const pack = Object.entries({ maxTokens, reader, names: flags.names === false ? false : undefined }).filter(
    ([, given]) => given !== undefined,
  )
  if (pack.length > 0)
    config.defaults = { ...config.defaults, pack: { ...config.defaults?.pack, ...Object.fromEntries(pack) } }
  if (flags.fold) config.defaults = { ...config.defaults, fold: true }
  if (flags.briefTools) config.defaults = { ...config.defaults, brief: true }
  const recorder = new Recorder(log, capture)
  const session = new Session(
    { ...flags, config },
    {
      count: counterFor(flags.tokenizer),
      warn,
      runJq: jqFor(flags),
      log: log === undefined ? undefined : (call) => recorder.write(call),
      capture: capture === undefined ? undefined : (tool, captures) => recorder.capture(tool, captures),
    },
  )
  process.exit(await relay(await Child.start(command, ['pipe', 'pipe', 'inherit']), session))
}
