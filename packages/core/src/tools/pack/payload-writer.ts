import { badOption, oneOf } from '../../errors/bad-option.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { writeJson } from '../../formats/json/write-json.js'
import { planSample, printDense } from '../../notations/dense/encode-dense.js'
import { admitRow } from '../../notations/dense/plan/widen-group.js'
import { RecordLayout } from '../../notations/lines/encode-records.js'
import { legendOf } from '../../notations/notation-table.js'
import { encode } from '../../notations/toon/encode.js'
import type { Group } from '../../syntax/group.js'
import type { Counter } from '../../tokens/count-tokens.js'
import { isObject, type Value, type ValueObject } from '../../value/value.js'
import type { Notation, PackOptions } from './pack-options.js'

/** One page of a longer collection, inside the value being written. */
export interface Page {
  collection: Value[] | ValueObject
  /** The start of the whole collection, from which every page's header is planned. */
  sample: () => Value[]
}

export interface Payload {
  payload: string
  notation: Notation
  /** Exact up to the limit that was given. */
  tokens: number
}

/** Writes a value in the caller's notation, or in the cheapest. */
export class PayloadWriter {
  readonly layout: RecordLayout | undefined
  private readonly notations: Notation[]
  private pageHeader: { group: Group | undefined } | undefined

  constructor(
    whole: Value,
    private readonly options: PackOptions,
    private readonly count: Counter,
  ) {
    const { template, notation = template === undefined ? 'auto' : 'lines' } = options
    const chosen = oneOf('notation', notation, ['auto', 'dense', 'toon', 'json', 'lines'])
    if (template !== undefined && chosen !== 'lines' && chosen !== 'auto') {
      throw badOption('notation', notation, "'lines', since there is a template", "template: '{id} {title}'")
    }
    this.layout = template !== undefined || chosen === 'lines' ? new RecordLayout(template as string, whole) : undefined
    // The likeliest winner comes first, so that counting the others can stop early. A tie goes to the later.
    this.notations = this.layout ? ['lines'] : chosen === 'auto' ? ['dense', 'toon', 'json'] : [chosen]
  }

  write(value: Value, limit: number, page?: Page): Payload {
    let best: Payload | undefined
    for (const notation of this.notations) {
      const payload = this.print(notation, value, page)
      if (payload === undefined) continue
      // Where a page is all that fits, a legend takes the place of records, so it counts against its notation.
      const legend = page && this.options.legend ? this.count(legendOf(notation) ?? '') : 0
      const tokens = legend + this.count(payload, Math.min(limit, best?.tokens ?? limit))
      if (best === undefined || tokens <= best.tokens) best = { payload, notation, tokens }
    }
    return best as Payload
  }

  private print(notation: Notation, value: Value, page: Page | undefined): string | undefined {
    if (notation === 'json') return writeJson(value)
    if (notation === 'dense') return page ? this.printPage(value, page) : printDense(value, this.options)
    if (this.layout) return this.layout.print(value as ValueObject[], true)
    if (this.notations.length === 1) return encode(value)
    try {
      // An empty object is no text at all in TOON, and a bare word would pass for prose.
      return isObject(value) || Array.isArray(value) ? encode(value) || undefined : undefined
    } catch (error) {
      if (error instanceof ToonsmithError && error.code === 'LONE_SURROGATE') return undefined
      throw error
    }
  }

  /** Defaults come from one plan for all pages, so that none changes its value from one page to the next. */
  private printPage(value: Value, { collection, sample }: Page): string {
    this.pageHeader ??= { group: planSample(sample(), this.options) }
    const rows = Object.values(collection)
    const group = this.pageHeader.group && copyGroup(this.pageHeader.group)
    const isTable = group && rows.length > 0 && rows.every((row) => admitRow(group, row))
    return printDense(value, { defaults: false, patterns: false }, isTable ? new Map([[collection, group]]) : undefined)
  }
}

function copyGroup({ fields, presets }: Group): Group {
  return { fields: fields.map((field) => ({ ...field, group: field.group && copyGroup(field.group) })), presets }
}
