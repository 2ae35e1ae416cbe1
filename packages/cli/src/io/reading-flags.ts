import type { ReadableFormat, ReadOptions } from 'toonsmith/formats'
import { FORMATS } from 'toonsmith/private'
import { usageError } from '../failure/failures.js'

const TYPES: Record<string, NonNullable<ReadOptions['types']>[string] | undefined> = {
  ...{ string: 'string', str: 'string', text: 'string', boolean: 'boolean', bool: 'boolean' },
  ...{ number: 'number', int: 'number', integer: 'number', float: 'number' },
} as const

export function parseTypes(given: string[]): ReadOptions['types'] {
  const entries = given.map((each) => {
    const [, name, word = ''] = /^"?(.+?)"?\s*=\s*(\w+)"?$/s.exec(each) ?? []
    if (Object.hasOwn(TYPES, word.toLowerCase())) return [name, TYPES[word.toLowerCase()]]
    const expected = 'column=string, column=number or column=boolean'
    throw usageError(
      `--types cannot be ${JSON.stringify(each)}`,
      expected,
      "For example: --types 'zip=string,fee=number'",
    )
  })
  return Object.fromEntries(entries)
}

/** A flag that silently did nothing would leave its user sure of a wrong result. */
export function refuseIdleFlags(
  format: ReadableFormat,
  { types, columns, xmlList }: { types?: string[]; columns?: string[]; xmlList?: string[] },
): void {
  if (types && !FORMATS[format].hasColumns)
    throw usageError(
      `--types does not apply to ${format}`,
      'CSV, TSV, a table or logfmt',
      "Convert values in a filter: --jq 'map(.fee |= tonumber)'",
    )
  if (columns && format !== 'csv' && format !== 'tsv')
    throw usageError(`--columns does not apply to ${format}`, 'CSV or TSV', 'Add --from csv, or leave it out.')
  if (xmlList && format !== 'xml') throw usageError(`--xml-list does not apply to ${format}`, 'XML', 'Leave it out.')
}
