import type { Failure } from '../errors/failure.js'
import { type Config, hasBudget, settingsFor, someTool } from '../settings/config.js'
import type { Tokenizer } from '../tokens/count-tokens.js'
import { fieldsOf, type Value, type ValueObject } from '../value/value.js'
import { type Callee, explainRefusal, type Judge, vet } from './arguments.js'
import { type Call, type Outcome, withLinksAsText } from './call.js'
import { filterOutcome, takeFilter, takesFilter } from './filter-in-call.js'
import { type Owner, ownerNamed } from './keep/owner.js'
import { type Keeping, RestStore } from './keep/rest-store.js'
import { REST_TOOL, restTool } from './keep/rest-tool.js'
import { entryOfReply, type LoggedCall } from './log-entry.js'
import { takeCursor } from './page.js'
import { type Reply, replyAndKeep, replyToFailure } from './reply.js'
import { onlyReads, riskOf } from './tool-facts.js'

/** A tool of any framework, as far as its definition goes. */
export interface Described {
  name: string
  description?: string
  /** A JSON Schema. Absent if it has none that we can add an argument to. */
  inputSchema?: Value
  annotations?: Value
  /** Whether a provider is known to insist that every argument is required. */
  isStrict?: boolean
  /** Its own validator; or `'later'` if that sits behind the call, where it cannot be asked first. */
  judge?: Judge | 'later'
}

/** One request of a model, as a framework hands it over. */
export interface Invocation {
  args: unknown
  /** For the option `owner`. */
  context: unknown
  signal?: AbortSignal
}

/** Thrown for what is no failure of a tool, and must reach the framework as it is. */
export class Interruption {
  constructor(readonly cause: unknown) {}
}

export interface ToolSetSetup extends Keeping {
  config: Config
  tokenizer?: Tokenizer
  owner?(context: never): unknown
  log?(call: LoggedCall): void
}

/** All that is decided for tools that run in this process, whichever framework they are of. */
export class ToolSet {
  readonly store: RestStore

  constructor(private readonly setup: ToolSetSetup) {
    this.store = new RestStore(setup, setup.config)
  }

  /** `toonsmith_more`, if anything can be cut. */
  get restTool(): Described | undefined {
    return someTool(this.setup.config, hasBudget) ? restTool(this.store.hasJq) : undefined
  }

  isHidden(name: string): boolean {
    return settingsFor(this.setup.config, name).hidden === true
  }

  takesFilter({ name, inputSchema = null, annotations = null }: Described): boolean {
    return takesFilter({ inputSchema, annotations }, settingsFor(this.setup.config, name))
  }

  callOf(tool: Described, args: unknown): Call {
    const { config, tokenizer } = this.setup
    const settings = { ...settingsFor(config, tool.name), tokenizer, textOnly: true }
    const mayRepeat = this.takesFilter(tool) && onlyReads(tool.annotations)
    return { tool: tool.name, args: fieldsOf(args), settings, mayRepeat }
  }

  calleeOf({ name, inputSchema, annotations = null }: Described): Callee {
    return { schema: inputSchema, risk: riskOf({ annotations }), settings: settingsFor(this.setup.config, name) }
  }

  /** The arguments that are the tool's own, and the filter. */
  split(tool: Described, given: unknown): { args: ValueObject; filter?: string } {
    return this.takesFilter(tool) && 'jq' in fieldsOf(given)
      ? takeFilter(given as ValueObject)
      : { args: given as ValueObject }
  }

  ownerOf(context: unknown): Owner {
    return ownerNamed(this.setup.owner?.(context as never))
  }

  get hasOwners(): boolean {
    return this.setup.owner !== undefined
  }

  record(call: Call, given: Outcome, reply: Reply): Reply {
    this.setup.log?.(entryOfReply(call, given, reply))
    return reply
  }

  /** Runs a tool from its arguments to what the model reads. A failure is a reply too. */
  async run(
    tool: Described,
    { args: given, context, signal }: Invocation,
    execute: (args: unknown) => Promise<Outcome>,
  ): Promise<Reply> {
    const { args, filter } = this.split(tool, given ?? {})
    const cursor = takeCursor(args)
    const call: Call = { ...this.callOf(tool, cursor.args), cursor, signal }
    const callee = this.calleeOf(tool)
    try {
      const keeper = this.store.keeperFor(this.ownerOf(context), call)
      const vetted = await vet(cursor.args as ValueObject, callee, tool.judge)
      if ('failure' in vetted) throw vetted.failure
      Object.assign(call, { args: fieldsOf(vetted.args), mended: vetted.changes })
      const outcome = await execute(vetted.value).catch((error) => {
        const refusal = error instanceof Refused ? explainRefusal(error.failure.message, vetted, callee) : undefined
        throw refusal ?? (error instanceof Refused ? error.failure : error)
      })
      const filtered = filter === undefined ? withLinksAsText(outcome) : await filterOutcome(call, outcome, filter)
      return this.record(call, outcome, await replyAndKeep(call, filtered, keeper))
    } catch (error) {
      if (error instanceof Interruption) throw error.cause
      if (signal?.aborted) throw error
      const reply = replyToFailure(call, error)
      return this.record(call, reply.selected, reply)
    }
  }

  /** Answers a call of `restTool`. */
  async answer({ args, context, signal }: Invocation): Promise<Reply> {
    const call = { ...this.callOf(REST_TOOL, args), signal }
    return this.record(call, { value: '' }, await this.store.answer(call, this.ownerOf(context)))
  }
}

/** Thrown where a framework has reported a failure that may be its refusal of the arguments. */
export class Refused {
  constructor(readonly failure: Failure) {}
}
