import { badOption } from '../errors/bad-option.js'
import { writeJson } from '../formats/json/write-json.js'
import { planSample, printDense } from '../notations/dense/encode-dense.js'
import { countOverrides, dropRarePresets } from '../notations/dense/plan/verify-presets.js'
import { admitRow } from '../notations/dense/plan/widen-group.js'
import { RecordLayout } from '../notations/lines/encode-records.js'
import { encode } from '../notations/toon/encode.js'
import type { Notation } from '../settings/options.js'
import type { Group, Preset } from '../syntax/group.js'
import { cheapest, type Spelling } from '../tokens/cheapest.js'
import type { Value, ValueObject } from '../value/value.js'
import type { Job } from './job.js'
import { legendLines } from './legends.js'
import { denseInOrder, spellingsOf } from './spellings.js'

/** One page of a longer collection, inside the value being written. */
export interface Page {
  collection: Value[] | ValueObject
  /** The start of the whole collection, from which every page's header is planned. */
  sample: () => Value[]
}

export interface Written extends Spelling<Notation> {
  tokens: number
  considered: Spelling<Notation>[]
}

/** Writes a value in the caller's notation, or in the cheapest. */
export class PayloadWriter {
  readonly layout: RecordLayout | undefined
  private readonly notation: Notation | 'auto'
  private wholeWritten: { written: Written; limit: number } | undefined
  private pageHeader: { group: Group | undefined } | undefined

  constructor(
    private readonly whole: Value,
    private readonly job: Job,
  ) {
    const { template, notation = template === undefined ? 'auto' : 'lines' } = job.options
    if (template !== undefined && notation !== 'lines' && notation !== 'auto') {
      throw badOption('notation', notation, "'lines', since there is a template", "template: '{id} {title}'")
    }
    this.layout =
      template !== undefined || notation === 'lines' ? new RecordLayout(template as string, whole) : undefined
    this.notation = this.layout ? 'lines' : notation
  }

  /** The whole is asked for more than once: to see whether it fits, and to tell its cost. */
  write(value: Value, limit: number, page?: Page): Written {
    if (value !== this.whole) return this.writeAnew(value, limit, page)
    const known = this.wholeWritten
    if (known && (limit <= known.limit || known.written.tokens <= known.limit)) return known.written
    this.wholeWritten = { written: this.writeAnew(value, limit), limit }
    return this.wholeWritten.written
  }

  private writeAnew(value: Value, limit: number, page?: Page): Written {
    const { count, isDocument } = this.job
    // Where a page is all that fits, a legend takes the place of records, so it counts against its notation.
    const surchargeOf = ({ notation, text }: Spelling): number =>
      page || isDocument ? count(legendLines([notation], text, this.job).join('')) : 0
    const considered = this.spell(value, page).map((each) => ({ ...each, surcharge: surchargeOf(each) }))
    return { ...cheapest(considered, count, limit), considered }
  }

  private spell(value: Value, page: Page | undefined): Spelling<Notation>[] {
    const { notation, layout } = this
    const { options, keepsOrder } = this.job
    const asDense = (): string => (page ? this.printPage(value, page) : printDense(value, options))
    if (notation === 'auto')
      return spellingsOf(value, this.job, keepsOrder ? () => denseInOrder(value, options) : asDense)
    if (layout) return [{ notation, text: layout.print(value as ValueObject[], true) }]
    return [
      { notation, text: notation === 'dense' ? asDense() : notation === 'json' ? writeJson(value) : encode(value) },
    ]
  }

  /**
   * Defaults come from one plan for all pages, so that none changes its value from one page to the next. One that most
   * of a page overrides becomes a cell there.
   */
  private printPage(value: Value, { collection, sample }: Page): string {
    this.pageHeader ??= { group: planSample(sample(), this.job.options) }
    const rows = Object.values(collection)
    const group = this.pageHeader.group && copyGroup(this.pageHeader.group)
    const isTable = group && rows.length > 0 && rows.every((row) => admitRow(group, row))
    if (isTable) {
      const overrides = new Map<Preset, number>()
      for (const row of rows) countOverrides(group, row as ValueObject, overrides)
      dropRarePresets(group, overrides, rows.length / 2)
    }
    const { literal, names } = this.job.options
    return printDense(
      value,
      { literal, names, defaults: false, patterns: false },
      isTable ? new Map([[collection, group]]) : undefined,
    )
  }
}

function copyGroup({ fields, presets }: Group): Group {
  return { fields: fields.map((field) => ({ ...field, group: field.group && copyGroup(field.group) })), presets }
}
