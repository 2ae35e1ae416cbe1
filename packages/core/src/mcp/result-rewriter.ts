import { mainBlockOf, presentBlocks } from '../adapters/blocks.js'
import { RestStore } from '../present/ask/rest-store.js'
import { POLICIES } from '../present/policies.js'
import { Presenter } from '../present/presenter.js'
import { fromCall } from '../present/source/call.js'
import type { Origin } from '../present/source/origin.js'
import type { ToolResult } from '../tools/tool-error.js'
import type { ValueObject } from '../value/value.js'
import type { OpenCall } from './call-recorder.js'
import { budgetFor, type ProxyConfig, settingsFor } from './config.js'
import { wordsIn } from './content-blocks.js'
import type { SessionHost } from './session.js'
import { withStructured } from './structured-content.js'

export interface RewriteOptions {
  config: ProxyConfig
  textOnly?: boolean
  legend?: boolean
}

export interface Rewritten {
  shown: ValueObject
  origin?: Origin
  /** Why it was not looked at. */
  left?: 'disabled' | 'app'
}

/** Re-encodes the results of one session's tool calls. */
export class ResultRewriter {
  readonly presenter: Presenter
  private readonly store: RestStore

  constructor(
    private readonly options: RewriteOptions,
    { count, runJq, keeping }: Pick<SessionHost, 'count' | 'runJq' | 'keeping'>,
  ) {
    this.presenter = new Presenter(POLICIES.proxy, { count, runJq })
    this.store = new RestStore(keeping)
  }

  /** Answers a question about a result that was cut. */
  answer({ args, owner }: OpenCall): ToolResult | Promise<ToolResult> {
    return this.store.answer(args, this.presenter, owner)
  }

  /** `shown` is `result` itself if there is nothing to change. */
  rewrite(result: ValueObject, { tool, args, owner }: OpenCall, hasApp: boolean): Rewritten {
    const { config, textOnly } = this.options
    const settings = settingsFor(config, tool)
    const { structuredContent, content = [], ...rest } = result
    const { keepWhole = [], fold } = settings
    const isError = result.isError === true
    if (settings.enabled === false) return { shown: result, left: 'disabled' }
    if (hasApp) return { shown: result, left: 'app' }
    if (!Array.isArray(content) || (isError && keepWhole.includes('errors'))) return { shown: result }
    const drops = textOnly && structuredContent !== undefined && !isError
    const blocks = drops ? withStructured(content, structuredContent) : content
    const { verbatim } = settings
    const ofCall = verbatim === undefined ? fromCall(tool, args)(wordsIn(mainBlockOf(blocks)) ?? '') : undefined
    const origin = isError ? 'raw' : verbatim ? 'file' : ofCall
    const maxTokens = budgetFor(config, tool, origin === 'file')
    const keeper = this.store.keeperFor(owner, this.presenter.host.runJq !== undefined)
    const legend = this.options.legend === false ? false : undefined
    const sharing = { origin, cutsResources: !keepWhole.includes('resources') }
    const rewritten = presentBlocks(this.presenter, blocks, sharing, {
      fold,
      legend,
      ...settings.pack,
      maxTokens,
      keeper,
    })
    if (drops) return { shown: { content: rewritten, ...rest }, origin }
    return { shown: rewritten === content ? result : { ...result, content: rewritten }, origin }
  }
}
