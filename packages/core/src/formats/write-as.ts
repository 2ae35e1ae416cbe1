import { oneOf, wholeNumber } from '../errors/bad-option.js'
import { printDense } from '../notations/dense/encode-dense.js'
import { RecordLayout } from '../notations/lines/encode-records.js'
import { encode } from '../notations/toon/encode.js'
import type { EncodeOptions } from '../notations/toon/encode-options.js'
import { normalize } from '../value/normalize.js'
import type { Value } from '../value/value.js'
import { writeCsv } from './csv/write-csv.js'
import { writeJson, writeJsonLines, writeJsonList } from './json/write-json.js'
import { writeDenseList, writeToonList } from './notations/write-list.js'
import { type ListSource, OUTPUT_FORMATS, type OutputFormat, type WriteOptions } from './options.js'
import { writeMarkdown } from './write-markdown.js'
import { writeXml } from './xml/write-xml.js'
import { writeYaml } from './yaml/write-yaml.js'

const indentOf = ({ indentSize = 2 }: WriteOptions): number => wholeNumber('indentSize', indentSize, 0, 2)
const toonOptions = ({ indentSize, delimiter }: WriteOptions): EncodeOptions =>
  ({ indentSize, delimiter }) as EncodeOptions

const LIST_WRITERS = {
  json: (items, options) => writeJsonList(items(), indentOf(options)),
  jsonl: (items) => writeJsonLines(items()),
  csv: (items, { delimiter = ',', formulaGuard = true }) =>
    writeCsv(items, oneOf('delimiter', delimiter, [',', ';', '\t', '|']), formulaGuard),
  tsv: (items, { formulaGuard = true }) => writeCsv(items, '\t', formulaGuard),
  markdown: writeMarkdown,
  toon: (items, options) => writeToonList(items, toonOptions(options)),
  dense: writeDenseList,
} satisfies Record<string, (items: ListSource<Value>, options: WriteOptions) => Iterable<string>>

export type ListOutputFormat = keyof typeof LIST_WRITERS

/**
 * Writes a value in the given format. To JSONL, CSV, TSV and Markdown, a value that is not a list is one record.
 *
 * @example
 * writeAs('csv', [{ id: 1, tags: ['a', 'b'] }]) // id,tags\n1,"[""a"",""b""]"\n
 */
export function writeAs(format: OutputFormat, input: unknown, options: WriteOptions = {}): string {
  const chosen = oneOf('format', format, OUTPUT_FORMATS)
  if (chosen === 'toon') return encode(input, toonOptions(options))
  const value = normalize(input)
  if (chosen === 'dense') return printDense(value, options)
  if (chosen === 'json') return writeJson(value, indentOf(options))
  if (chosen === 'xml') return writeXml(value, indentOf(options))
  if (chosen === 'yaml') return writeYaml(value, indentOf(options))
  if (chosen === 'lines') {
    const layout = new RecordLayout(options.template as string, value)
    return layout.print(layout.records, true)
  }
  return [...LIST_WRITERS[chosen](() => (Array.isArray(value) ? value : [value]), options)].join('')
}

/**
 * Writes a list of any length in constant memory, as pieces of text to be joined. `items` is called once for each
 * pass, of which there are at most two, and must give the same items each time.
 *
 * @example
 * for (const piece of writeList('dense', () => database.rows())) output.write(piece)
 */
export function writeList(
  format: ListOutputFormat,
  items: ListSource<unknown>,
  options: WriteOptions = {},
): Iterable<string> {
  const write = LIST_WRITERS[oneOf('format', format, Object.keys(LIST_WRITERS) as ListOutputFormat[])]
  function* normalized(): Iterable<Value> {
    let index = 0
    for (const item of items()) yield normalize(item, { path: [index++] })
  }
  return write(normalized, options)
}
