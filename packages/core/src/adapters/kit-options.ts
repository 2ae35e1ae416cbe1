import type { Keeping } from '../calls/keep/rest-store.js'
import type { LoggedCall } from '../calls/log-entry.js'
import { badOption, checkOptions } from '../errors/bad-option.js'
import { warnOnce } from '../errors/warn-once.js'
import { writeJson } from '../formats/json/write-json.js'
import { type Config, checkConfig, flattened } from '../settings/config.js'
import type { ToolSettings } from '../settings/options.js'
import { checkSettings, type Group, settingsAmong } from '../settings/table.js'
import type { Tokenizer } from '../tokens/count-tokens.js'
import { normalize } from '../value/normalize.js'

/** What `wrapServer` and `wrapTools` share. The settings apply to every tool. */
export interface KitOptions<Context> extends ToolSettings, Keeping {
  /** Settings by a tool's name, or by a pattern in which `*` is any characters. */
  tools?: Record<string, ToolSettings>
  /** Says whose call this is, by a string or a number. A cut result answers only to its owner. */
  owner?: (context: Context) => unknown
  /** A file to append to, or a function, for the entries that `toonsmith audit` reads. */
  log?: string | ((call: LoggedCall) => void)
  tokenizer?: Tokenizer
}

/** Checks the options at once, and sorts them into settings for tools and a log. */
export function readKitOptions<Context>(
  given: KitOptions<Context> & { observe?: boolean },
  taker: 'wrapServer' | 'wrapTools',
): { config: Config; log?: (call: LoggedCall) => void } {
  checkOptions(given)
  const options = flattened(given)
  const ofTools: Group[] = taker === 'wrapServer' ? ['writing', 'tool', 'mcpTool'] : ['writing', 'tool']
  checkSettings(
    options,
    [...ofTools, 'counting', 'kit', ...(taker === 'wrapServer' ? (['server'] as const) : [])],
    taker,
  )
  const { tools, log } = options
  return {
    config: checkConfig({ defaults: settingsAmong(options, ofTools), tools }, { groups: ofTools }),
    log: log === undefined ? undefined : quietly(typeof log === 'string' ? appendingTo(log) : log),
  }
}

interface FileSystem {
  appendFileSync(path: string, text: string, options: { mode: number }): void
}

/** The file system is asked for at run time, so that this module loads where there is none. */
function appendingTo(path: string): (call: LoggedCall) => void {
  const files: FileSystem | undefined = Object(globalThis).process?.getBuiltinModule?.('node:fs')
  if (files === undefined)
    throw badOption('log', path, 'a function, since there are no files here', 'log: (call) => calls.push(call)')
  return (call) => files.appendFileSync(path, `${writeJson(normalize(call, { asJson: true }))}\n`, { mode: 0o600 })
}

/** A log that fails must not fail the call. */
function quietly(log: (call: LoggedCall) => void): (call: LoggedCall) => void {
  return (call) => {
    try {
      log(call)
    } catch (error) {
      warnOnce(`Cannot record a call: ${Object(error).message}`)
    }
  }
}
