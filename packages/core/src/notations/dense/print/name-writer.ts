import type { Pattern } from '../../../syntax/group.js'
import { hasUnprintable, jsonQuote } from '../../../syntax/json-quote.js'
import { equalValues } from '../../../value/equal-values.js'
import { expansionOf } from '../../../value/expansion.js'
import { isIdKey } from '../../../value/id-keys.js'
import { fieldsOf, type Value, type ValueObject } from '../../../value/value.js'
import { holdsName, printDeclaration } from '../../names/name-syntax.js'
import { isAddress, startsWithStem } from '../../names/stems.js'
import { breaksCell } from '../bare-text.js'
import { GROUP_WEIGHT } from '../shape.js'

/** The names of a document. Of two stems that overlap, the longer comes first. */
export interface NamePlan {
  stems: [stem: string, name: string][]
  values: [value: Value, name: string][]
  /** By the text of the group. */
  groups: Map<string, string>
  /** The keys whose values the caller wants written out. */
  spared: Set<string>
}

export const mayName = (key: string, spared: Set<string>): boolean => !spared.has(key) && !isIdKey(key)

/** Writes the names of a plan in place of what they stand for, and remembers which it has used. */
export class NameWriter {
  private readonly used = new Set<string>()
  private readonly expansions: Map<string, number>
  /** Comparing an object's first string rules out most others without a walk through them. */
  private readonly values: { named: Value; name: string; probe: string | undefined }[]

  /** @param afford Takes so much from the expansion limit, if it is left. */
  constructor(
    private readonly plan: NamePlan,
    private readonly afford: (expansion: number) => boolean,
  ) {
    this.values = plan.values.map(([named, name]) => ({
      named,
      name,
      probe: Object.entries(fieldsOf(named)).find(([, each]) => typeof each === 'string')?.[0],
    }))
    this.expansions = new Map([
      ...[...plan.stems, ...plan.values].map(([value, name]) => [name, expansionOf('', value)] as const),
      ...[...plan.groups].map(([text, name]) => [name, text.length * GROUP_WEIGHT] as const),
    ])
  }

  /** @param endsLine Whether it runs to the end of its line, where a comma needs no quotes. */
  forValue(value: Value, key: string, endsLine: boolean): string | undefined {
    if (typeof value === 'string') {
      const [stem, name] = this.useStem(value, key) ?? []
      const rest = stem && value.slice(stem.length)
      if (rest !== undefined)
        return name + (holdsName(rest) || (endsLine ? hasUnprintable : breaksCell)(rest) ? `+${jsonQuote(rest)}` : rest)
    } else if (typeof value !== 'object' || value === null) return undefined
    for (const { named, name, probe } of this.values) {
      if (probe !== undefined && (value as ValueObject)[probe] !== (named as ValueObject)[probe]) continue
      if (equalValues(named, value, true)) return mayName(key, this.plan.spared) && this.use(name) ? name : undefined
    }
    return undefined
  }

  forPattern(pattern: Pattern, key: string): Pattern {
    const [start, ...others] = pattern.texts
    const found = this.useStem(start, key, false)
    return found ? { ...pattern, texts: [found[1] + start.slice(found[0].length), ...others] } : pattern
  }

  forGroup(text: () => string): string | undefined {
    const name = this.plan.groups.size > 0 ? this.plan.groups.get(text()) : undefined
    return name !== undefined && this.use(name) ? `{${name}}` : undefined
  }

  /** The lines that declare the names that were used. */
  declarations(print: (value: Value) => string): string[] {
    const { stems, values, groups } = this.plan
    const isUsed = ([, name]: [unknown, string]): boolean => this.used.has(name)
    return [
      ...[...stems.toReversed(), ...values].filter(isUsed).map(([value, name]) => printDeclaration(name, print(value))),
      ...[...groups].filter(isUsed).map(([text, name]) => printDeclaration(`{${name}}`, text)),
    ]
  }

  private useStem(text: string, key: string, isWhole = true): [stem: string, name: string] | undefined {
    for (const found of this.plan.stems) {
      if (!startsWithStem(text, found[0]) || (!isWhole && found[0] === text)) continue
      return isAddress(text) && mayName(key, this.plan.spared) && this.use(found[1]) ? found : undefined
    }
    return undefined
  }

  private use(name: string): boolean {
    const isAfforded = this.afford(this.expansions.get(name) as number)
    if (isAfforded) this.used.add(name)
    return isAfforded
  }
}
