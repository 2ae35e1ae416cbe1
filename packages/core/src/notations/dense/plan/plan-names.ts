import type { Field, Group } from '../../../syntax/group.js'
import { isTime } from '../../../value/times.js'
import type { Value } from '../../../value/value.js'
import { chooseNames, type Repeat, type Use } from '../../names/choose-names.js'
import { nameAt } from '../../names/name-syntax.js'
import { leadingWords, plainWords } from '../../names/name-words.js'
import { isAddress, type Stem, StemCensus } from '../../names/stems.js'
import { givesValue } from '../pattern.js'
import { CellPrinter, NO_NAMES } from '../print/cell-printer.js'
import { mayName, type NamePlan } from '../print/name-writer.js'
import { estimateName, estimateText, PRICE } from './estimate-tokens.js'
import { estimatePattern } from './find-pattern.js'
import { isMeasuredObject, type Measured, type MeasuredObject, Measurer } from './measure.js'
import type { Layout } from './plan-layout.js'
import { RepeatedValue } from './repeated-value.js'

type Nameable = Stem | RepeatedValue | (Repeat & { group: string })

/** In tokens. Less is read sooner than its name is looked up. */
const LEAST_PRICE = 10

/** Chooses names for what a layout would still write more than once. It may take groups that they leave idle out of it. */
export function planNames(root: Measured, layout: Layout): NamePlan | undefined {
  const survey = new Survey(root)
  survey.layout(root, layout, '')
  if (survey.patternLooksNamed) return undefined
  const chosen = chooseNames(survey.repeats(), survey.places)
  if (survey.dropIdleGroups(chosen)) return planNames(root, layout)
  const plan: NamePlan = { stems: [], values: [], groups: new Map(), spared: survey.spared }
  for (const [repeat, name] of chosen) {
    if ('stem' in repeat) plan.stems.push([repeat.stem, name])
    else if ('value' in repeat) plan.values.push([repeat.value, name])
    else plan.groups.set(repeat.group, name)
  }
  return chosen.size > 0 ? plan : undefined
}

/** Walks what a layout writes, and notes each place where a name could stand. Its methods return what they cost. */
class Survey {
  places = 0
  readonly spared = new Set<string>()
  /** A pattern has no quotes to show that a sign at its start is text. */
  patternLooksNamed = false
  private readonly stems = new StemCensus()
  private readonly values = new Map<number, RepeatedValue>()
  private readonly groups = new Map<string, Repeat & { group: string }>()
  /** For each field that has a group, the places of the objects that use it. */
  private readonly members = new Map<Field, number[]>()
  private readonly fieldsByKey = new Map<Group, Map<string, Field>>()
  private readonly printer = new CellPrinter(NO_NAMES)

  constructor(root: Measured) {
    this.spareLiterals(root, '')
  }

  repeats(): Nameable[] {
    return [...this.stems.repeats(), ...this.values.values(), ...this.groups.values()]
  }

  layout(node: Measured, layout: Layout, key: string): number {
    if (layout.form === 'inline' || layout.form === 'counted') return this.value(node, undefined, key)
    const first = this.places
    const children = node.children as Measured[]
    let price = layout.form === 'table' ? this.group(layout.group, key) : 0
    for (let at = 0; at < children.length; at++) {
      const ownKey = node.keys?.[at]
      price += PRICE.lineBreak + PRICE.indent + (ownKey === undefined ? 0 : estimateText(ownKey) + PRICE.mark)
      price +=
        layout.form === 'table'
          ? this.record(children[at] as MeasuredObject, layout.group, undefined, ownKey)
          : this.layout(children[at], layout.children[at], ownKey ?? key)
    }
    return this.note(node, key, first, price)
  }

  /** Takes away each inner group whose objects all have names. Returns whether there was one. */
  dropIdleGroups(chosen: Map<Nameable, string>): boolean {
    const named = new Set(
      [...chosen.keys()].flatMap((each) => ('value' in each ? each.uses.map(({ place }) => place) : [])),
    )
    const idle = [...this.members].filter(([, places]) => places.every((place) => named.has(place)))
    for (const [field] of idle) Object.assign(field, { group: undefined, map: false })
    return idle.length > 0
  }

  private spareLiterals({ literal, keys, children = [] }: Measured, key: string): void {
    if (!literal) return
    this.spared.add(key)
    for (const [at, child] of children.entries()) this.spareLiterals(child, keys?.[at] ?? key)
  }

  /** @param field The field whose group describes the objects in it. */
  private value(node: Measured, field: Field | undefined, key: string): number {
    const first = this.places
    if (node.children === undefined) return this.note(node, key, first, node.price)
    let price: number = PRICE.brackets
    if (!isMeasuredObject(node)) for (const item of node.children) price += PRICE.comma + this.value(item, field, key)
    else if (field?.map) price += this.record(node, undefined, { ...field, map: false })
    else price += this.record(node, field?.group)
    const before = this.places
    this.note(node, key, first, price)
    if (node.keys && field) this.members.get(field)?.push(this.places > before ? before : -1)
    return price
  }

  /** @param inMap The field whose group describes the objects in named values. */
  private record(node: MeasuredObject, group: Group | undefined, inMap?: Field, rowKey?: string): number {
    const fields = group && this.fieldsByKey.get(group)
    let price = 0
    for (let at = 0; at < node.keys.length; at++) {
      const key = node.keys[at]
      const field = fields?.get(key)
      const preset = field ? undefined : group?.presets.find((each) => each.key === key)
      if (preset && givesValue(preset, node.value as Record<string, Value>, rowKey)) continue
      price +=
        (field ? PRICE.comma : estimateName(key)) + this.value(node.children[at], field?.group ? field : inMap, key)
    }
    return price
  }

  private group(group: Group, key: string): number {
    const first = this.places
    let price: number = PRICE.brackets
    this.fieldsByKey.set(group, new Map(group.fields.map((field) => [field.key, field])))
    for (const field of group.fields) {
      price += PRICE.comma + estimateText(field.key) + (field.group ? this.group(field.group, field.key) : 0)
      if (field.group && !this.members.has(field)) this.members.set(field, [])
    }
    for (const { key, value, pattern } of group.presets) {
      price += estimateName(key)
      if (!pattern) price += this.value(new Measurer().measure(value, undefined), undefined, key)
      else {
        price += estimatePattern(pattern)
        const [start] = pattern.texts
        this.patternLooksNamed ||= nameAt(start, 0) !== undefined
        if (mayName(key, this.spared) && isAddress(start)) this.stems.add(start, this.places++, false)
      }
    }
    if (price < LEAST_PRICE) return price
    const text = this.printer.printGroup(group)
    const words = (): string[] => [
      ...leadingWords(key),
      ...plainWords(group.fields.map((each) => each.key).join(' ')),
      'row',
    ]
    if (!this.groups.has(text)) this.groups.set(text, { group: text, uses: [], price, words })
    this.groups.get(text)?.uses.push({ first, place: this.places++, price })
    return price
  }

  /** Gives a value a place, if a name could stand for it or for its start. */
  private note(node: Measured, key: string, first: number, price: number): number {
    const { value } = node
    const isText = typeof value === 'string'
    if (isText && isAddress(value)) {
      if (mayName(key, this.spared)) this.stems.add(value, this.places++)
    } else if (node.price >= LEAST_PRICE && (isText ? !isTime(value) : node.children) && mayName(key, this.spared)) {
      const use: Use = { first, place: this.places++, price }
      const known = this.values.get(node.fingerprint)
      if (known === undefined) this.values.set(node.fingerprint, new RepeatedValue(node, use, key))
      else known.add(node, use, key)
    }
    return price
  }
}
