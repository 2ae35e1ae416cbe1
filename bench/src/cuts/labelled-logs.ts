import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { resolveReferences } from '../../../packages/core/src/formats/xml/doctype.js'
import { withoutEscapes } from '../../../packages/core/src/syntax/escapes.js'

/** The log of a failed build, with what people marked as the reason. */
export interface LabelledLog {
  source: 'logchunks' | 'logdx'
  /** Where it is in its repository. */
  path: string
  /** Of each list of spellings, one must be shown. */
  wanted: string[][]
  read(): string
}

export type Part = 'tuning' | 'held-out' | 'other'

const MOST_WANTED = 5
const LONGEST_WANTED = 80
const LOGS_OF_A_PROJECT = 4
/** A chunk may hold a colour code, which a parser of XML refuses. */
const EXAMPLE = /<InputPath>(.*?)<\/InputPath>[\s\S]*?<Output>([\s\S]*?)<\/Output>/g
const BYTES = { least: 15_000, most: 1_000_000 }

/** How a wanted string and a cut are compared. */
export const comparable = (text: string): string => withoutEscapes(text).replace(/\s+/g, ' ').trim()

/** Logs of one project are much alike, so a project is never in two parts. */
export function partOf({ source, path }: LabelledLog): Part {
  const project = source === 'logchunks' ? path.split('/')[3] : basename(dirname(path))
  const [first, second, third] = createHash('sha1').update(project).digest()
  return first % 2 === 0 ? 'other' : second % 2 === 0 || third % 2 === 0 ? 'tuning' : 'held-out'
}

/** @param folder Holds clones of master-thesis and LogDx, or gzipped logs with a wanted.jsonl. */
export function readLabelledLogs(folder: string): LabelledLog[] {
  if (existsSync(join(folder, 'wanted.jsonl'))) return readExtract(folder)
  return [...readLogChunks(join(folder, 'master-thesis')), ...readLogDx(join(folder, 'LogDx'))]
}

function readExtract(folder: string): LabelledLog[] {
  return readFileSync(join(folder, 'wanted.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as LabelledLog & { file: string })
    .map(({ file, ...log }) => ({ ...log, read: () => gunzipSync(readFileSync(join(folder, file))).toString() }))
}

const filesIn = (folder: string, ending: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(ending))
    .sort()

const asWanted = (text: string): string => comparable(text).slice(0, LONGEST_WANTED).trimEnd()

function readLogChunks(clone: string): LabelledLog[] {
  const labels = join(clone, 'tool/example-sets/BuildFailureReason')
  return filesIn(labels, '.xml').flatMap((file) => {
    return [...readFileSync(join(labels, file), 'utf8').matchAll(EXAMPLE)]
      .map(([, log, chunk]): LabelledLog => {
        const lines = (resolveReferences(chunk, () => undefined) ?? chunk)
          .split(/[\r\n]/)
          .filter((line) => (comparable(line).match(/[\p{L}\d]/gu)?.length ?? 0) >= 10)
        const wanted = [...new Set(lines.map(asWanted))].slice(0, MOST_WANTED).map((line) => [line])
        const path = `tool/samples/${log}`
        return { source: 'logchunks', path, wanted, read: () => readFileSync(join(clone, path), 'utf8') }
      })
      .filter(({ path, wanted }) => wanted.length > 0 && isOfUsualSize(join(clone, path)))
      .slice(0, LOGS_OF_A_PROJECT)
  })
}

function isOfUsualSize(file: string): boolean {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0
  return size >= BYTES.least && size <= BYTES.most
}

interface LogDxSignal {
  type: string
  importance: string
  value?: string
  file?: string
  aliases?: string[]
}

function readLogDx(clone: string): LabelledLog[] {
  return filesIn(join(clone, 'cases'), 'ground_truth.json').map((file) => {
    const signals: LogDxSignal[] = JSON.parse(readFileSync(join(clone, 'cases', file), 'utf8')).required_signals
    const wanted = signals
      .filter(({ type, importance }) => importance === 'critical' && type !== 'exit_code')
      .slice(0, MOST_WANTED)
      .map(({ value, file, aliases = [] }) => [value ?? file ?? '', ...aliases].map(asWanted))
    const path = `cases/${dirname(file).replaceAll('\\', '/')}/raw.log`
    return { source: 'logdx', path, wanted, read: () => readFileSync(join(clone, path), 'utf8') }
  })
}
