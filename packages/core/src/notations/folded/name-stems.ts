import { chooseNames } from '../names/choose-names.js'
import { holdsName, printDeclaration } from '../names/name-syntax.js'
import { isAddress, StemCensus, startsWithStem } from '../names/stems.js'

/** A URL or a path between spaces, quotes or brackets. It stops at whatever has a meaning in a template or a row. */
const ADDRESS =
  /(?<![\p{L}\p{N}_.@~%/:+\\}-])(?:[a-z][a-z\d+.-]{0,15}:\/\/[^\s"'`<>\\{}()[\]]+|[\p{L}\p{N}_.@-]{0,100}\/[\p{L}\p{N}_.@~%/-]+)/gu
/** What is copied into an edit must be there to copy, so source code and the matches of a search get no names. */
const MATCH = /^\s*(?:\d+(?:[:-](?!\d)|\t| *[|→│])|[^\s:]+\.\w+(?::\d+:|-\d+-))/
const CODE = /[;{]\s*$|^\s*(?:import|from|export|const|let|var|return|def|#include|use)\b| (?:[:=]?=|=>) /
/** With this share of such lines, the others are taken for code too. */
const MOST_CODE = 0.25
const LINES_SURVEYED = 20_000
const BLOCK = /^~\[(\d+)\](.*)/s
const INSTRUCTION = /^~(?:crlf|lf|noeol|end)$/

/** Gives names to the starts of URLs and paths that `document`, the folded form of `text`, repeats. */
export function withNames(document: string, text: string): string {
  if (!text.includes('/') || holdsName(text)) return document
  const [marker, ...lines] = document.split('\n')
  const open = linesOpenToNames(lines, text)
  const census = new StemCensus()
  let places = 0
  for (const at of open.slice(0, LINES_SURVEYED)) {
    for (const { 0: address, index } of lines[at].matchAll(ADDRESS))
      if (isAddress(address)) census.add(address, places++, endsPlainly(lines[at], index + address.length))
  }
  const names = [...chooseNames(census.repeats(), places)]
  if (names.length === 0) return document
  for (const at of open) {
    lines[at] = lines[at].replace(ADDRESS, (address: string, index: number, line: string) => {
      const isWhole = endsPlainly(line, index + address.length)
      const found = names.find(([{ stem }]) => startsWithStem(address, stem) && (isWhole || stem !== address))
      return found && isAddress(address) ? found[1] + address.slice(found[0].stem.length) : address
    })
  }
  const declarations = names.map(([{ stem }, name]) => printDeclaration(name, stem))
  return [marker, ...declarations, ...lines].join('\n')
}

/** Whether an address that stops here is all there is of it. */
const endsPlainly = (line: string, end: number): boolean => end === line.length || ' "\')]>'.includes(line[end])

/** The indices of the folded lines that have a slash and may have names, going by the text that they stand for. */
function linesOpenToNames(lines: string[], text: string): number[] {
  const isClosed = text.split('\n').map((line) => CODE.test(line) || MATCH.test(line))
  if (isClosed.filter(Boolean).length > isClosed.length * MOST_CODE) return []
  const open: number[] = []
  let source = 0
  for (const [at, line] of lines.entries()) {
    const [, count = 1, template] = (line[0] === '~' && BLOCK.exec(line)) || []
    const mayHaveNames = line.includes('/') && !line.startsWith('~"')
    if (mayHaveNames && !isClosed.slice(source, source + Number(count)).includes(true)) open.push(at)
    const hasRows = template?.replace(/\{\{|\}\}/g, '').includes('{')
    if (!hasRows && !INSTRUCTION.test(line)) source += Number(count)
  }
  return open
}
