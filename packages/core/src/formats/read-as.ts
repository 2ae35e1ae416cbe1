import { badOption, oneOf } from '../errors/bad-option.js'
import type { Value } from '../value/value.js'
import { readCsv } from './csv/read-csv.js'
import { type Fenced, findFence } from './detect/code-fence.js'
import { OPENS_INDENTED_LIST, readJson, readJsonLines } from './json/read-json.js'
import { readNotation } from './notations/read-notation.js'
import { INPUT_FORMATS, type InputFormat, type ReadOptions } from './options.js'
import { readXml } from './xml/read-xml.js'
import { readYaml } from './yaml/read-yaml.js'

const READERS: Record<InputFormat, (text: string, options: ReadOptions) => Value> = {
  json: readJson,
  // An indented array in a file named .jsonl is the list itself, not its only record.
  jsonl: (text, options) =>
    OPENS_INDENTED_LIST.test(text) ? readJson(text, options) : [...readJsonLines(text, options)],
  xml: readXml,
  yaml: readYaml,
  csv: (text, options) => [...readCsv(() => text, false, options)()],
  tsv: (text, options) => [...readCsv(() => text, true, options)()],
  toon: (text, options) => readNotation(text, false, options),
  dense: (text, options) => readNotation(text, true, options),
  lines: (text, options) => readNotation(text, true, options),
}

/**
 * Reads a text in the given format. A byte-order mark and a code fence around it are ignored.
 *
 * @example
 * readAs('csv', 'zip,count\n02134,7\n') // [{ zip: '02134', count: 7 }]
 */
export function readAs(format: InputFormat, text: string, options: ReadOptions = {}): Value {
  const read = READERS[oneOf('format', format, INPUT_FORMATS)]
  if (typeof text !== 'string') throw badOption('text', text, 'a string', "readAs('json', bytes.toString('utf8'))")
  // TOON strips its own mark, and a second one is content.
  const clean = text.startsWith('\ufeff') && format !== 'toon' ? text.slice(1) : text
  const fenced = findFence(text.replace(/^\ufeff/, ''))
  return fenced === undefined || isInsideValue(fenced, format)
    ? read(clean, options)
    : readFenced(fenced, read, options)
}

/** Only a quoted CSV cell and XML text can have a fence at the start of a line. Broken JSON stays broken JSON. */
function isInsideValue({ before }: Fenced, format: InputFormat): boolean {
  if (format === 'csv' || format === 'tsv') return before.split('"').length % 2 === 0
  return /^\s*(?:[<[{]|~dense|~lines)/.test(before)
}

function readFenced(fenced: Fenced, read: (typeof READERS)['json'], options: ReadOptions): Value {
  const value = read(fenced.text, options)
  const message = 'Words stand around the code fence. They were left out.'
  if (fenced.hasProse) options.onWarning?.({ code: 'TRAILING_CONTENT', message })
  return value
}
