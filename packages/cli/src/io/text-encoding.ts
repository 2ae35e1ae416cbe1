import { isUtf8 } from 'node:buffer'
import { StringDecoder } from 'node:string_decoder'
import { ToonsmithError } from 'toonsmith'
import { usageError } from '../failure/failures.js'
import type { ByteSource } from './byte-source.js'

export interface Encoding {
  name: string
  /** Set if it is a guess that the user should hear of. */
  guess?: ToonsmithError
}

const UTF8_LETTER = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}/
/** Unassigned bytes, or a run of high ones as in Chinese, Japanese or Russian code pages. */
const NOT_WESTERN = /[\0\x81\x8d\x8f\x90\x9d]|[\x80-\xff]{4}/

/** Finds out how the bytes spell text: by a byte-order mark, by being valid UTF-8, or else as a Western code page. */
export function detectEncoding(source: ByteSource): Encoding {
  const head = firstBytes(source, 200)
  if (/^(?:\xff\xfe\0\0|\0\0\xfe\xff)/.test(head)) throw badBytes('The input is UTF-32', 1)
  if (/^(?:\xff\xfe|[^\0]\0(?:[^\0]\0|$))/.test(head)) return { name: 'utf-16le' }
  if (/^(?:\xfe\xff|\0[^\0](?:\0[^\0]|$))/.test(head)) return { name: 'utf-16be' }
  const fault = findInvalidUtf8(source)
  if (fault === undefined) return { name: 'utf-8' }
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(head)?.[1]
  if (declared && !/^utf/i.test(declared)) return { name: declared }
  const error = badBytes(
    fault.atEnd ? 'The input ends in the middle of a UTF-8 character' : 'The input is not valid UTF-8',
    fault.line,
  )
  if (fault.atEnd) throw error
  for (const chunk of source.chunks()) {
    const bytes = chunk.toString('latin1')
    if (UTF8_LETTER.test(bytes) || NOT_WESTERN.test(bytes)) throw error
  }
  return { name: 'windows-1252', guess: error }
}

function firstBytes(source: ByteSource, count: number): string {
  let head = ''
  for (const chunk of source.chunks()) {
    head += chunk.toString('latin1', 0, count)
    if (head.length >= count) break
  }
  return head
}

function findInvalidUtf8(source: ByteSource): { line: number; atEnd: boolean } | undefined {
  let carried: Buffer = Buffer.alloc(0)
  let offset = 0
  for (const chunk of source.chunks()) {
    const bytes = carried.length > 0 ? Buffer.concat([carried, chunk]) : chunk
    const end = endOfWholeCharacters(bytes)
    if (!isUtf8(bytes.subarray(0, end))) {
      const repaired = Buffer.from(bytes.toString())
      return { line: lineAt(source, offset + bytes.findIndex((byte, at) => byte !== repaired[at])), atEnd: false }
    }
    carried = bytes.subarray(end)
    offset += end
  }
  if (carried.length === 0 || !source.complete) return undefined
  // One last letter of a Western code page can look like the start of a character; two bytes hardly can.
  return {
    line: lineAt(source, offset),
    atEnd: !/^[\xe0-\xff][^\x80-\xbf]|^[\xe0-\xf4]$/.test(carried.toString('latin1')),
  }
}

/** Where the last character starts, if it may be unfinished; otherwise the end. */
function endOfWholeCharacters(bytes: Buffer): number {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const byte = bytes[bytes.length - back]
    if (byte < 0x80) break
    if (byte >= 0xc0) return back < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? bytes.length - back : bytes.length
  }
  return bytes.length
}

function lineAt(source: ByteSource, offset: number): number {
  let [line, left] = [1, offset]
  for (const chunk of source.chunks()) {
    for (let at = chunk.indexOf(10); at >= 0 && at < left; at = chunk.indexOf(10, at + 1)) line++
    left -= chunk.length
    if (left <= 0) break
  }
  return line
}

/** Yields the text in pieces, without its byte-order mark. No byte ever becomes U+FFFD. */
export function* decodeBytes(source: ByteSource, { name }: Encoding, checked: boolean): Iterable<string> {
  if (name === 'utf-8' && checked) {
    // Twice as fast as TextDecoder, but it would replace bad bytes, so it is only for checked input.
    const decoder = new StringDecoder('utf8')
    let isFirst = true
    for (const chunk of source.chunks()) {
      const text = decoder.write(chunk)
      yield isFirst ? text.replace(/^\ufeff/, '') : text
      isFirst &&= text === ''
    }
    return
  }
  const decoder = strictDecoder(name)
  try {
    // Always as a stream: some Node releases otherwise read Windows-1252 as Latin-1, and lose the euro sign.
    for (const chunk of source.chunks()) yield decoder.decode(chunk, { stream: true })
    if (source.complete) yield decoder.decode()
  } catch (error) {
    throw error instanceof TypeError ? badBytes(`The input is not valid ${name}`, undefined) : error
  }
}

function strictDecoder(name: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(name, { fatal: true })
  } catch {
    throw usageError(
      `Unknown encoding ${JSON.stringify(name)}`,
      'a name such as utf-8, utf-16le, windows-1252, gbk or shift_jis',
      'For example: --encoding gbk',
    )
  }
}

function badBytes(problem: string, line: number | undefined): ToonsmithError {
  const hint = 'Save it as UTF-8, or name its encoding: --encoding windows-1252, gbk, shift_jis, …'
  return new ToonsmithError({
    code: 'BAD_ENCODING',
    line,
    problem,
    expected: 'text in UTF-8, UTF-16 or Windows-1252',
    hint,
  })
}
