import type { ResultKind } from '../../calls/log-entry.js'
import { printDense } from '../../notations/dense/encode-dense.js'
import { costliestFields, type FieldCost } from '../../tokens/costliest-fields.js'
import type { Counter } from '../../tokens/counter.js'
import type { Value } from '../../value/value.js'
import type { Way } from './carriers.js'
import type { Replayed } from './replay.js'

export interface Sum {
  results: number
  today: number
  after: number
}

export interface ToolSum extends Sum {
  tool: string
  way: Way
  /** In its dearest results of data. Only the dearest tools have them. */
  costliestFields?: FieldCost[]
}

export interface DearResult {
  file: string
  /** Absent where the file does not have one entry to a line. */
  line?: number
  tool: string
  kind: ResultKind
  today: number
  after: number
  /** Its start, if that was asked for. */
  quote?: string
}

const DEAREST_RESULTS = 10
const TOOLS_WITH_FIELDS = 3
const FIELDS_PER_TOOL = 4
/** A tool's fields are priced on this many of its results, of at most this many tokens each. */
const SAMPLED_RESULTS = 5
const LARGEST_SAMPLED = 50_000
const MOST_TOOLS_SAMPLED = 50
const QUOTED_CHARACTERS = 300

export const emptySum = (): Sum => ({ results: 0, today: 0, after: 0 })

export function addTo(sum: Sum, { today, after }: Replayed): void {
  sum.results++
  sum.today += today
  sum.after += after
}

/** Keeps the `most` largest of what it is given. */
function keepDearest<Each extends { after: number }>(
  list: Each[],
  most: number,
  after: number,
  make: () => Each,
): void {
  if (list.length === most && after <= list[most - 1].after) return
  list.push(make())
  list.sort((a, b) => b.after - a.after).splice(most)
}

/** Adds up replayed results, in memory that does not grow with their number. */
export class Tally {
  /** The most tokens that one result keeps, with any budget. */
  largest = 0
  readonly total = { ...emptySum(), legends: 0, images: 0, unpaired: 0 }
  readonly kinds: Record<ResultKind, Sum> = { data: emptySum(), text: emptySum(), file: emptySum() }
  readonly ways: Record<Way, Sum> = { hook: emptySum(), proxy: emptySum(), own: emptySum() }
  /** `firstPages` is of all results. The two after it are of those that were cut, as they came and as first pages. */
  readonly cut = { results: 0, firstPages: 0, ofWholeResults: 0, ofTheirPages: 0, needed: 0, served: 0 }
  readonly dearest: DearResult[] = []
  private readonly tools = new Map<string, ToolSum>()
  private readonly samples = new Map<string, { after: number; data: Value }[]>()

  constructor(private readonly quotes: boolean) {}

  add(result: Replayed, place: Pick<DearResult, 'file' | 'line'>): void {
    const { tool, way, kind, today, after, data, firstPage } = result
    const ofTool = this.tools.get(tool) ?? { tool, way, ...emptySum() }
    this.tools.set(tool, ofTool)
    for (const sum of [this.total, this.kinds[kind], this.ways[way], ofTool]) addTo(sum, result)
    this.total.legends += result.legends
    this.total.images += result.images
    this.largest = Math.max(this.largest, firstPage?.tokens ?? after)
    if (!result.isPaired) this.total.unpaired++
    if (firstPage) {
      this.cut.results++
      this.cut.ofWholeResults += today
      this.cut.ofTheirPages += firstPage.tokens
    }
    this.cut.firstPages += firstPage?.tokens ?? after
    const quote = (): string | undefined =>
      this.quotes ? result.text.slice(0, QUOTED_CHARACTERS).toWellFormed() : undefined
    keepDearest(this.dearest, DEAREST_RESULTS, after, () => ({ ...place, tool, kind, today, after, quote: quote() }))
    if (data !== undefined && today <= LARGEST_SAMPLED) this.sample(tool, after, data)
  }

  /** The dearest first. */
  byTool(count: Counter): ToolSum[] {
    const tools = [...this.tools.values()].sort((a, b) => b.today - a.today)
    const withFields = tools.filter(({ tool }) => this.samples.has(tool)).slice(0, TOOLS_WITH_FIELDS)
    return tools.map((sum) =>
      withFields.includes(sum) ? { ...sum, costliestFields: this.fieldsOf(sum.tool, count) } : sum,
    )
  }

  private sample(tool: string, after: number, data: Value): void {
    const samples = this.samples.get(tool) ?? []
    this.samples.set(tool, samples)
    keepDearest(samples, SAMPLED_RESULTS, after, () => ({ after, data }))
    if (this.samples.size <= MOST_TOOLS_SAMPLED) return
    const tokensOf = (name: string): number => this.tools.get(name)?.today ?? 0
    this.samples.delete([...this.samples.keys()].reduce((a, b) => (tokensOf(b) < tokensOf(a) ? b : a)))
  }

  private fieldsOf(tool: string, count: Counter): FieldCost[] {
    const tokensOf = (value: Value): number => count(printDense(value, {}))
    const byPath = new Map<string, number>()
    let whole = 0
    for (const { data } of this.samples.get(tool) ?? []) {
      const total = tokensOf(data)
      whole += total
      for (const { path, tokens } of costliestFields(data, total, tokensOf))
        byPath.set(path, (byPath.get(path) ?? 0) + tokens)
    }
    return [...byPath]
      .map(([path, tokens]) => ({ path, tokens, share: tokens / whole }))
      .sort((a, b) => b.tokens - a.tokens)
      .slice(0, FIELDS_PER_TOOL)
  }
}
