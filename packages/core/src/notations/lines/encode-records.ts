import { badOption, checkOptions } from '../../errors/bad-option.js'
import { listNames, quoteInput } from '../../errors/quote-input.js'
import { typeError } from '../../errors/toonsmith-error.js'
import { listFields } from '../../paths/list-fields.js'
import { Line } from '../../syntax/line.js'
import { END_MARKER } from '../../syntax/markers.js'
import { errorPath, formatKey, formatPath, type PathStep } from '../../value/format-path.js'
import { normalize } from '../../value/normalize.js'
import { getOwn, isObject, isScalar, type Value, type ValueObject } from '../../value/value.js'
import { type Filling, printRow } from './print-row.js'
import { type Hole, parseTemplate, type Template } from './template.js'

export interface RecordsOptions {
  /** `false` prints the rows alone, without `~lines` and `~end`. They can then not be decoded. */
  header?: boolean
  /** Called with the paths of the fields that the template leaves out, if there are any. */
  onOmitted?: (paths: string[]) => void
}

/**
 * Writes records in your own layout. The text decodes to exactly the fields that the template names.
 *
 * @example
 * encodeRecords([{ id: 7, title: 'Fix login', labels: ['web', 'bug'] }], '{id} {title} ({labels[]})')
 * // ~lines[1] {id} {title} ({labels[]})
 * // 7 Fix login (web,bug)
 * // ~end
 */
export function encodeRecords(records: Iterable<unknown>, template: string, options: RecordsOptions = {}): string {
  checkOptions(options)
  const iterable = typeof records === 'object' && records !== null && Symbol.iterator in records
  const layout = new RecordLayout(template, normalize(iterable ? [...records] : records))
  if (options.onOmitted) {
    const omitted = layout.omittedFields()
    if (omitted.length > 0) options.onOmitted(omitted)
  }
  return layout.print(layout.records, options.header ?? true)
}

/** A template that has been checked against a list of records, ready to print all of them or a page. */
export class RecordLayout {
  readonly records: ValueObject[]
  private readonly source: string
  private readonly template: Template

  constructor(source: string, value: Value) {
    if (typeof source !== 'string') throw badOption('template', source, 'a string', "'{id} {title}'")
    const line = new Line('safe')
    line.moveTo(` ${source}`, 1, source.length + 1)
    this.source = line.content()
    this.template = parseTemplate(line, line.start)
    this.records = asRecords(value)
    for (const hole of this.template.holes) this.checkHole(hole)
  }

  print(records: readonly ValueObject[], header: boolean): string {
    const { template } = this
    const rows = records.map((record, index) =>
      printRow(
        template,
        template.holes.map((hole) => fillingOf(record, index, hole)),
      ),
    )
    return (header ? [`~lines[${rows.length}] ${this.source}`, ...rows, END_MARKER] : rows).join('\n')
  }

  omittedFields(): string[] {
    const named = new Set(this.template.holes.map(({ path }) => formatPath(path)))
    const parents = new Set(
      this.template.holes.flatMap(({ path }) => path.map((_, at) => formatPath(path.slice(0, at)))),
    )
    const omitted = new Set<string>()
    const visit = (object: ValueObject, prefix: string): void => {
      for (const key of Object.keys(object)) {
        const path = prefix + formatKey(key)
        const value = object[key]
        if (parents.has(path) && isObject(value)) visit(value, `${path}.`)
        else if (!named.has(path)) omitted.add(path)
      }
    }
    for (const record of this.records) visit(record, '')
    return [...omitted]
  }

  private checkHole(hole: Hole): void {
    const { records } = this
    if (records.length === 0 || records.some((record, index) => fillingOf(record, index, hole) !== undefined)) return
    throw typeError({
      code: 'UNKNOWN_FIELD',
      problem: `No record has the field ${quoteInput(formatPath(hole.path))} that the template names`,
      expected: `one of: ${listNames(listFields(records), 60)}`,
      hint: 'Correct the hole, or remove it.',
    })
  }
}

function asRecords(value: Value): ValueObject[] {
  const stray = Array.isArray(value) ? value.findIndex((item) => !isObject(item)) : undefined
  if (stray === -1) return value as ValueObject[]
  const hint = "Pass the list itself (jq '.items'), or use dense, which takes any value."
  throw stray === undefined
    ? misfit([], value, 'a list of records', hint)
    : misfit([stray], (value as Value[])[stray], 'a record', hint)
}

function fillingOf(record: ValueObject, index: number, { path, list }: Hole): Filling {
  let value: Value | undefined = record
  for (const [depth, key] of path.entries()) {
    if (Array.isArray(value)) {
      throw misfit([index, ...path.slice(0, depth)], value, 'an object', 'A hole cannot reach into a list. Use dense.')
    }
    value = isObject(value) ? getOwn(value, key) : undefined
  }
  if (value === undefined || value === null) return value
  if (list ? Array.isArray(value) && value.every(isScalar) : isScalar(value)) return value as Filling
  const name = formatPath(path)
  const hint = `Write {${name}} for a scalar, {${name}[]} for a list of scalars, {${name}.key} for a field of an object.`
  throw misfit([index, ...path], value, list ? 'a list of scalars' : 'a scalar', hint)
}

function misfit(path: PathStep[], value: Value, expected: string, hint: string): Error {
  const problem = `A lines template cannot write ${quoteInput(value)} here`
  return typeError({ code: 'UNSUPPORTED_VALUE', path: errorPath(path), problem, expected, hint })
}
