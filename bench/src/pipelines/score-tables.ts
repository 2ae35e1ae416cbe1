import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ToonsmithError } from 'toonsmith'
import { readAs } from 'toonsmith/formats'

type Row = Record<string, unknown>
export type Verdict = 'correct' | 'refused' | 'wrong'

export interface Scored {
  file: string
  /** Whether the program prints one table, with its header on the first line. */
  isTable: boolean
  verdict: Verdict
  detail?: string
}

/** Chosen by the program's name. */
const TABLES =
  /^(?:airport-s|arp(?:-v)?|df(?:-.*)?|findmnt.*|finger|free.*|lsblk.*|lsmod|lsof.*|nmcli-(?:connection|device|general)(?:-all)?|ntpq.*|pip-list|ps-.*|ss-.*|systemctl.*)\.out$/

const keyOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^%(.*)/, '$1percent')
    .replace('%', 'percent')
    .replace(/[^a-z\d]/g, '')

/** jc also converts values: it works out sizes, takes signs off, splits lists, and drops words from a column of numbers. Those count if ours holds them. */
function agrees(ours: unknown, theirs: unknown, isNumbers: boolean): boolean {
  const text = `${ours ?? ''}`
  if (theirs === null) return /^[-?]*$/.test(text) || (isNumbers && /^[^\d\s]\S*$/.test(text))
  if (typeof theirs === 'number')
    return typeof ours === 'number' ? Math.abs(ours - theirs) < 1 : /^\S*\d\S*$/.test(text)
  if (typeof theirs !== 'string') return text !== '' && !text.includes('  ')
  return text === theirs || (text.includes(theirs) && /^[^\p{L}\p{N}]*x?$/u.test(text.replace(theirs, '')))
}

/** What is wrong with a reading, going by the columns whose names jc keeps. */
function faultIn(ours: Row[], theirs: Row[]): string | undefined {
  if (ours.length !== theirs.length) return `${ours.length} rows, not ${theirs.length}`
  const known = new Set(theirs.flatMap(Object.keys).map(keyOf))
  const names = Object.keys(ours[0] ?? {})
  const shared = names.filter((name) => known.has(keyOf(name)))
  if (shared.length * 2 < names.length) return `the columns are ${names.join(', ')}`
  const numeric = new Set(theirs.flatMap((row) => Object.keys(row).filter((key) => typeof row[key] === 'number')))
  for (const [at, row] of theirs.entries()) {
    for (const [key, value] of Object.entries(row)) {
      const name = shared.find((each) => keyOf(each) === keyOf(key))
      if (name !== undefined && !agrees(ours[at][name], value, numeric.has(key)))
        return `row ${at + 1}, ${name}: ${JSON.stringify(ours[at][name])}, not ${JSON.stringify(value)}`
    }
  }
  return undefined
}

/** Reads as a table every output in jc's tests/fixtures whose expected result is a list of records. */
export function scoreTables(fixtures: string): Scored[] {
  const files = (readdirSync(fixtures, { recursive: true }) as string[]).filter((file) => file.endsWith('.out')).sort()
  return files.flatMap((file): Scored[] => {
    const expected = join(fixtures, file.replace(/out$/, 'json'))
    const theirs = existsSync(expected) ? JSON.parse(readFileSync(expected, 'utf8')) : undefined
    if (!Array.isArray(theirs) || theirs.length === 0) return []
    const isTable = TABLES.test(file.split('/').at(-1) as string)
    try {
      const detail = faultIn(readAs('table', readFileSync(join(fixtures, file), 'utf8')) as Row[], theirs)
      return [{ file, isTable, verdict: detail === undefined ? 'correct' : 'wrong', detail }]
    } catch (error) {
      if (!(error instanceof ToonsmithError)) throw error
      return [{ file, isTable, verdict: 'refused', detail: `line ${error.line}: ${error.problem}` }]
    }
  })
}
