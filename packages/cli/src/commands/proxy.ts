import { LineSession } from 'toonsmith/mcp'
import { settingsAmong } from 'toonsmith/settings'
import type { Tokenizer } from 'toonsmith/tokens'
import type { ToolSettings } from 'toonsmith/tools'
import { usageError, warn } from '../failure/failures.js'
import { Child } from '../processes/child.js'
import { type JqFlags, jqFor } from '../processes/jq-flags.js'
import { readConfig } from '../proxy/read-config.js'
import { Recorder } from '../proxy/recorder.js'
import { relay } from '../proxy/relay.js'

interface ProxyFlags extends JqFlags, ToolSettings {
  config?: string
  briefTools?: boolean
  observe?: boolean
  log?: string
  capture?: string
  tokenizer?: Tokenizer
}

export async function proxy(command: string[], flags: ProxyFlags): Promise<void> {
  const { observe, tokenizer, log, capture } = flags
  if (observe && log === undefined && capture === undefined) {
    throw usageError(
      '--observe has nowhere to write what it sees',
      '--log or --capture with it',
      "Add --log calls.jsonl before the server's command.",
    )
  }
  const config = await readConfig(
    flags.config,
    settingsAmong({ ...flags, brief: flags.briefTools }, ['writing', 'mcpTool']),
  )
  for (const each of [config.defaults ?? {}, ...Object.values(config.tools ?? {})])
    if (each.jq ?? each === config.defaults) each.jq = jqFor(flags)
  const recorder = new Recorder(log, capture)
  const session = new LineSession({
    ...{ config, observe, tokenizer, warn },
    // The process is the one client's, so its results may stay for as long as there is room.
    keeping: { ttl: Number.POSITIVE_INFINITY },
    log: log === undefined ? undefined : (call) => recorder.write(call),
    capture: capture === undefined ? undefined : (tool, captures) => recorder.capture(tool, captures),
  })
  process.exit(await relay(await Child.start(command, ['pipe', 'pipe', 'inherit']), session))
}
