import { outcomeOf } from '../errors/attempt.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { writeJson } from '../formats/json/write-json.js'
import type { Counter } from '../tokens/counter.js'
import type { Value } from '../value/value.js'
import { isScalar } from '../value/value.js'
import type { Answer, JqRunner } from './ask/filter.js'
import { filterReading } from './ask/filter.js'
import type { Keeper } from './ask/keeper.js'
import type { Draft, Job } from './draft.js'
import { draftData } from './draft-data.js'
import { draftText } from './draft-text.js'
import { LegendMemory, withLegends } from './legends.js'
import { type LongList, type PresentedList, presentLongList } from './long-list.js'
import type { PresentOptions } from './options.js'
import type { Output, Reading } from './output.js'
import { type Policy, settlePolicy } from './policies.js'
import { Presented } from './presented.js'
import { readOutput } from './read/read-output.js'
import { suitReader } from './readers.js'
import type { ShowsFile } from './source/origin.js'

/** What the presenter needs of the world. */
export interface Host {
  count: Counter
  keeper?: Keeper
  showsFile?: ShowsFile
  runJq?: JqRunner
}

/**
 * Turns what a tool gave into what a model reads. Every way in has one, with its row of `POLICIES`, and keeps it for as
 * long as the same model is reading.
 *
 * @example
 * new Presenter(POLICIES.run, { count }).present({ text, source: fromCommand('npm ls --json') }).text
 */
export class Presenter {
  /** For each text whose result is still being kept: that text, and what it turns out that it should be. */
  private readonly amendments: Promise<[string, string]>[] = []

  /** @param legends To share with other presenters that write for the same model. */
  constructor(
    readonly policy: Policy,
    readonly host: Host,
    private readonly legends = new LegendMemory(),
  ) {}

  /** Says what an output is. `present` does this itself, so it is only for a caller that must know beforehand. */
  read(output: Output | Reading, options: PresentOptions = {}): Reading {
    if ('what' in output) return output
    return readOutput(output, options, settlePolicy(this.policy, options.fold), this.host.showsFile)
  }

  /** Applies a jq filter to what `fields` and `omit` allow. Returns the answer, and the options that still apply. */
  async filter(output: Output | Reading, jq: string, options: PresentOptions): Promise<[Answer, PresentOptions]> {
    const { fields, omit, labels, ...rest } = options
    return [await filterReading(this.read(output, { ...options, jq }), jq, options, this.host.runJq), rest]
  }

  present(output: Output | Reading, given: PresentOptions = {}): Presented {
    const reading = this.read(output, given)
    const { options, policy } = suitReader(given, settlePolicy(this.policy, given.fold))
    const { count } = this.host
    const maxTokens = reading.what.kind === 'verbatim' && !policy.cutsVerbatim ? undefined : options.maxTokens
    const job: Job = {
      options: { ...options, maxTokens },
      policy,
      count,
      notes: reading.notes ?? [],
    }
    // The rest of a page is fetched from the tool that gave it.
    const keeper = maxTokens === undefined || options.window ? undefined : (options.keeper ?? this.host.keeper)
    const place = keeper?.placeFor(reading, given)

    const [kept, directions] = firstThatFits(place?.directions ?? [undefined], (directions) =>
      this.draftWithLegends(reading, { ...job, directions }),
    )
    const unkept = (failure: string): Draft => {
      const options = { ...job.options, promisesNext: false, legend: kept.hasLegends ?? false }
      return firstThatFits([() => failure, undefined], (directions) =>
        this.draftWithLegends(reading, { ...job, options, directions }),
      )[0]
    }
    const failure = kept.truncated && directions ? place?.keep() : undefined
    if (failure instanceof Promise)
      this.amendments.push(failure.then((words) => [kept.text, words === undefined ? kept.text : unkept(words).text]))
    const draft = typeof failure === 'string' ? unkept(failure) : kept
    if (kept.hasLegends) this.legends.remember(draft)
    return new Presented(reading, draft, count, maxTokens)
  }

  /**
   * Waits until the keeper has what was just presented, which may take a store some time. If it could not be kept, each
   * such text in `message` is replaced by one that says so. Call it before anything else is presented.
   */
  settle<Message>(message: Message): Message | Promise<Message> {
    if (this.amendments.length === 0) return message
    return Promise.all(this.amendments.splice(0)).then((pairs) => {
      const changed = new Map(pairs.filter(([before, after]) => before !== after))
      return changed.size === 0 ? message : (withTextsReplaced(message as Value, changed) as Message)
    })
  }

  /** `present` for a list that is too long to hold. `undefined` if the text turns out to be no list. */
  presentList(list: LongList, options: PresentOptions = {}): Promise<PresentedList | undefined> {
    return presentLongList(list, suitReader(options, this.policy), this.host.count)
  }

  private draftWithLegends(reading: Reading, job: Job): Draft & { hasLegends?: boolean } {
    const { options, policy, count } = job
    const { what, text } = reading
    const draftOf = (each: Job): Draft =>
      what.kind === 'data' ? draftData(what.value, reading, each) : draftText(text as string, what, each)
    const draft = draftOf(job)
    if (options.legend !== undefined || policy.legend === 'never') return { ...draft, hasLegends: options.legend }
    const original = (): string => text ?? writeJson(what.kind === 'data' ? what.value : '')
    if (!this.legends.isDue(draft, original, count, options.maxTokens)) return draft
    const explained = draft.truncated ? draftOf({ ...job, options: { ...options, legend: true } }) : withLegends(draft)
    return { ...explained, hasLegends: true }
  }
}

/** A very small budget is better spent on the output than on where the rest is. */
function firstThatFits<Choice, Result>(choices: Choice[], attempt: (choice: Choice) => Result): [Result, Choice] {
  for (const choice of choices.slice(0, -1)) {
    const result = outcomeOf(() => attempt(choice))
    if (!(result instanceof ToonsmithError)) return [result, choice]
    if (result.code !== 'BUDGET_TOO_SMALL') throw result
  }
  const last = choices[choices.length - 1]
  return [attempt(last), last]
}

function withTextsReplaced(value: Value, replacements: Map<string, string>): Value {
  if (isScalar(value)) return (typeof value === 'string' && replacements.get(value)) || value
  if (Array.isArray(value)) return value.map((each) => withTextsReplaced(each, replacements))
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withTextsReplaced(each, replacements)]))
}
