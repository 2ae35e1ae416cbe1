import { randomUUID } from 'node:crypto'
import { chmod, link, mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { distance } from 'fastest-levenshtein'
import { packText } from 'toonsmith/tools'

/** @typedef {import('./folder.js').Folder} Folder */

const PAGE_TOKENS = 2000
const LARGEST_FILE = 16 * 2 ** 20
const MOST_NAMED_PLACES = 10

/** @param {string} place */
async function textAt(place) {
  const stats = await stat(place)
  const next = 'shell, with a command such as head or file'
  if (!stats.isDirectory() && (!stats.isFile() || stats.size > LARGEST_FILE))
    throw { message: 'That is too large, or no plain file', expected: 'a file of up to 16 MB', next }
  const bytes = await readFile(place)
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    throw { message: 'That file is not UTF-8', expected: 'a text file', next }
  }
}

/** @type {(lines: string[], first: number) => string} */
const numbered = (lines, first) => lines.map((line, at) => `${first + at}\t${line}\n`).join('')

/** @type {(folder: Folder, args: { path: string, from: number }) => Promise<string>} */
export async function read(folder, { path, from }) {
  const text = await textAt(await folder.locate(path))
  if (text === '') return 'The file is empty.'
  const lines = text.replace(/\n$/, '').split('\n')
  if (from > lines.length)
    throw { message: `The file has no line ${from}`, expected: `from 1 to ${lines.length}`, example: { path, from: 1 } }
  // A line takes a token at the least, so no page holds more lines than this.
  const { payload, truncated } = packText(numbered(lines.slice(from - 1, from + PAGE_TOKENS), from), {
    maxTokens: PAGE_TOKENS,
  })
  if (!truncated) return payload
  const whole = payload.slice(0, payload.lastIndexOf('\n') + 1)
  const last = from - 1 + Math.max(1, whole.split('\n').length - 1)
  const cut = whole === '' ? `; line ${from} is cut short, so use shell for the rest of it` : ''
  return `lines ${from}-${last} of ${lines.length}${cut}${last < lines.length ? `; next: from=${last + 1}` : ''}\n${whole || payload}`
}

/** @type {(folder: Folder, args: { path: string }) => Promise<string>} */
export async function list(folder, { path }) {
  const entries = await readdir(await folder.locate(path), { withFileTypes: true })
  const described = entries.map((entry) => ({
    name: entry.name,
    kind: entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'file',
  }))
  return entries.length === 0 ? 'The folder is empty.' : JSON.stringify(described)
}

/** Edits wait for each other, since each rewrites a whole file from what it read. */
let lastEdit = Promise.resolve('')

/** @type {(folder: Folder, args: { path: string, old: string, new: string }) => Promise<string>} */
export function edit(folder, args) {
  const run = () => editNow(folder, args)
  lastEdit = lastEdit.then(run, run)
  return lastEdit
}

/** @type {typeof edit} */
async function editNow(folder, { path, old, new: replacement }) {
  const place = await folder.locate(path)
  const text = await textAt(place)
  const starts = []
  for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + 1)) starts.push(at)
  const lines = starts.slice(0, MOST_NAMED_PLACES).map((at) => text.slice(0, at).split('\n').length)
  if (starts.length === 0) {
    throw {
      message: `The text is not in ${path}. The nearest is:\n${nearestTo(old, text)}`,
      expected: 'the exact text, with its spaces and without line numbers',
      next: 'edit again with that text, or read the file',
    }
  }
  if (starts.length > 1) {
    throw {
      message: `The text occurs ${starts.length} times in ${path}, on lines ${lines.join(', ')}${starts.length > lines.length ? ', …' : ''}`,
      expected: 'text that occurs exactly once',
      next: 'edit again, with more of the lines around the one that you mean',
    }
  }
  await writeWhole(place, text.slice(0, starts[0]) + replacement + text.slice(starts[0] + old.length), true)
  return `Replaced the text on line ${lines[0]} of ${path}.`
}

/**
 * As many lines as `wanted` has, from the line that is most like its longest.
 * @param {string} wanted
 * @param {string} text
 */
function nearestTo(wanted, text) {
  const [own, lines] = [wanted.split('\n'), text.split('\n')]
  const key = own.reduce((best, line, at) => (line.trim().length > own[best].trim().length ? at : best), 0)
  const distances = lines.map((line) => distance(line.trim().slice(0, 200), own[key].trim().slice(0, 200)))
  const start = Math.max(0, distances.reduce((best, each, at) => (each < distances[best] ? at : best), 0) - key)
  return numbered(lines.slice(start, start + own.length), start + 1).trimEnd()
}

/** @type {(folder: Folder, args: { path: string, content: string, overwrite: boolean }) => Promise<string>} */
export async function write(folder, { path, content, overwrite }) {
  const place = await folder.locate(path)
  if (place === folder.root) throw Object.assign(new Error(), { code: 'EISDIR' })
  await mkdir(dirname(place), { recursive: true })
  await writeWhole(place, content, overwrite)
  return `Wrote ${Buffer.byteLength(content)} bytes to ${path}.`
}

/**
 * The file appears whole or not at all. A link fails where a file exists, so nothing can slip in after a check.
 * @param {string} place
 * @param {string} content
 * @param {boolean} overwrite
 */
async function writeWhole(place, content, overwrite) {
  const draft = join(dirname(place), `.${randomUUID()}.tmp`)
  try {
    await writeFile(draft, content, { flag: 'wx' })
    const before = await stat(place).catch(() => undefined)
    if (before) await chmod(draft, before.mode)
    await (overwrite ? rename : link)(draft, place)
  } finally {
    await rm(draft, { force: true })
  }
}
