import { badOption, wholeNumber } from '../errors/bad-option.js'
import { writeJson } from '../formats/json/write-json.js'
import type { LoggedCall } from '../mcp/call-log.js'
import { checkConfig, type ProxyConfig, type ToolSettings } from '../mcp/config.js'
import type { JqRunner } from '../present/ask/filter.js'
import type { Keeping } from '../present/ask/rest-store.js'
import { MemoryStore, type Store } from '../present/ask/store.js'
import type { PackOptions } from '../present/options.js'
import type { Tokenizer } from '../tokens/count-tokens.js'
import { normalize } from '../value/normalize.js'
import { PACK_OPTIONS, refuseUnknownOptions, warnOnce } from './known-options.js'

/** The options of `pack`, and the settings of the proxy's config. */
export type KitSettings = Omit<PackOptions, 'tokenizer' | 'offset' | 'search' | 'regex' | 'lines'> & ToolSettings

/** What `wrapServer` and `wrapTools` share. The settings apply to every tool. */
export interface KitOptions<Context> extends KitSettings {
  /** Settings by a tool's name, or by a pattern in which `*` is any characters. */
  tools?: Record<string, KitSettings>
  /** Lets a model filter a cut result: `runJq` of `toonsmith/jq`. */
  jq?: JqRunner
  /** Keeps cut results. The default is a bounded memory that the whole process shares. */
  store?: Store
  /** The milliseconds for which a cut result is kept. Default: an hour. */
  ttl?: number
  /** The milliseconds that the store may take, after which the call goes on without it. Default 1,000. */
  storeTimeout?: number
  /** Says whose call this is. A cut result answers only to its owner. */
  owner?: (context: Context) => string | undefined
  /** A file to append to, or a function, for the entries that `toonsmith audit` reads. */
  log?: string | ((call: LoggedCall) => void)
  tokenizer?: Tokenizer
}

const FOR_PACK = PACK_OPTIONS.filter(
  (name) => !['tokenizer', 'offset', 'search', 'regex', 'lines', 'fold'].includes(name),
)
const OF_CONFIG = ['enabled', 'hidden', 'description', 'verbatim', 'fold', 'brief', 'keepWhole', 'pack', 'absorb']
const OF_KIT = ['tools', 'jq', 'store', 'ttl', 'storeTimeout', 'owner', 'log', 'tokenizer']
const HOUR = 3_600_000

/** A stateless HTTP server makes a new server for each request, so their results are kept together. */
let sharedMemory: Store | undefined

function settingsIn(given: KitSettings): ToolSettings {
  const pick = (names: string[]): object =>
    Object.fromEntries(Object.entries(given).filter(([name]) => names.includes(name)))
  return { ...pick(OF_CONFIG), pack: { ...pick(FOR_PACK), ...given.pack } }
}

/** Checks the options at once, and sorts them into what the proxy's rules take. */
export function readKitOptions<Context>(
  options: KitOptions<Context>,
  taker: string,
  ownOptions: string[],
): { config: ProxyConfig; keeping: Keeping; log?: (call: LoggedCall) => void } {
  refuseUnknownOptions(options, [...FOR_PACK, ...OF_CONFIG, ...OF_KIT, ...ownOptions], taker)
  const { tools = {}, jq, owner, log, ttl = HOUR, storeTimeout = 1000 } = options
  for (const [name, given] of Object.entries({ jq, owner }))
    if (given !== undefined && typeof given !== 'function')
      throw badOption(
        name,
        given,
        'a function',
        name === 'jq' ? "jq: runJq, from 'toonsmith/jq'" : 'owner: ({ authInfo }) => authInfo?.clientId',
      )
  sharedMemory ??= new MemoryStore()
  const { store = sharedMemory } = options
  if (!['get', 'set', 'delete'].every((method) => typeof Object(store)[method] === 'function'))
    throw badOption('store', store, 'an object with get, set and delete', 'store: new Keyv()')
  const ofTools = Object.entries(tools).map(([name, settings]) => {
    refuseUnknownOptions(settings, [...FOR_PACK, ...OF_CONFIG], `The settings of ${name}`)
    return [name, settingsIn(settings)]
  })
  const config = { defaults: { absorb: {}, ...settingsIn(options) }, tools: Object.fromEntries(ofTools) }
  return {
    config: checkOnce(config),
    keeping: {
      store,
      isShared: true,
      ttl: wholeNumber('ttl', ttl, 1, HOUR),
      timeout: wholeNumber('storeTimeout', storeTimeout, 1, 1000),
    },
    log: log === undefined ? undefined : quietly(typeof log === 'string' ? appendingTo(log) : log),
  }
}

let lastChecked: { text: string; config: ProxyConfig } | undefined

/** A stateless server is wrapped anew for each request, with the same settings. */
function checkOnce(given: object): ProxyConfig {
  const value = normalize(given, { asJson: true })
  const text = writeJson(value)
  if (lastChecked?.text !== text) lastChecked = { text, config: checkConfig(value) }
  return lastChecked.config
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
