import { ToonsmithError } from '../errors/toonsmith-error.js'

/** Bytes that can be read again and again. */
export interface Bytes {
  chunks(): Iterable<Uint8Array>
  /** False if they are only the start of the input. */
  complete: boolean
}

export interface Encoding {
  name: string
  /** Set if it is a guess that the user should hear of. */
  guess?: ToonsmithError
}

const UTF8_LETTER = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}/
/** Unassigned bytes, or a run of high ones as in Chinese, Japanese or Russian code pages. */
const NOT_WESTERN = /[\0\x81\x8d\x8f\x90\x9d]|[\x80-\xff]{4}/

/** One character for each byte, so that a pattern can look at them. */
const spelledOut = (bytes: Uint8Array): string => new TextDecoder('utf-16le').decode(Uint16Array.from(bytes))

/** Finds out how the bytes spell text: by a byte-order mark, by being valid UTF-8, or else as a Western code page. */
export function detectEncoding(source: Bytes): Encoding {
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
    const bytes = spelledOut(chunk)
    if (UTF8_LETTER.test(bytes) || NOT_WESTERN.test(bytes)) throw error
  }
  return { name: 'windows-1252', guess: error }
}

function firstBytes(source: Bytes, count: number): string {
  let head = ''
  for (const chunk of source.chunks()) {
    head += String.fromCharCode(...chunk.subarray(0, count))
    if (head.length >= count) break
  }
  return head
}

function findInvalidUtf8(source: Bytes): { line: number; atEnd: boolean } | undefined {
  const decoder = strictDecoder('utf-8')
  let offset = 0
  for (const [bytes, isLeftOver] of inWholeCharacters(source)) {
    // One last letter of a Western code page can look like the start of a character; two bytes hardly can.
    const atEnd = isLeftOver && !/^[\xe0-\xff][^\x80-\xbf]|^[\xe0-\xf4]$/.test(spelledOut(bytes))
    try {
      decoder.decode(bytes)
    } catch {
      const repaired = new TextEncoder().encode(new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes))
      return {
        line: lineAt(
          source,
          offset +
            Math.max(
              0,
              bytes.findIndex((byte, at) => byte !== repaired[at]),
            ),
        ),
        atEnd,
      }
    }
    offset += bytes.length
  }
  return undefined
}

/** UTF-8 in pieces that split no character, since a decoder is several times faster when it need not stream. */
function* inWholeCharacters(source: Bytes): Iterable<[bytes: Uint8Array, isLeftOver: boolean]> {
  let carried: Uint8Array = new Uint8Array()
  for (const chunk of source.chunks()) {
    let bytes = chunk
    if (carried.length > 0) {
      bytes = new Uint8Array(carried.length + chunk.length)
      bytes.set(carried)
      bytes.set(chunk, carried.length)
    }
    const end = endOfWholeCharacters(bytes)
    yield [bytes.subarray(0, end), false]
    carried = bytes.subarray(end)
  }
  if (carried.length > 0 && source.complete) yield [carried, true]
}

/** Where the last character starts, if it may be unfinished; otherwise the end. */
function endOfWholeCharacters(bytes: Uint8Array): number {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const byte = bytes[bytes.length - back]
    if (byte < 0x80) break
    if (byte >= 0xc0) return back < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? bytes.length - back : bytes.length
  }
  return bytes.length
}

function lineAt(source: Bytes, offset: number): number {
  let [line, left] = [1, offset]
  for (const chunk of source.chunks()) {
    for (let at = chunk.indexOf(10); at >= 0 && at < left; at = chunk.indexOf(10, at + 1)) line++
    left -= chunk.length
    if (left <= 0) break
  }
  return line
}

/** The one way from bytes to text: in pieces, without its byte-order mark. No byte ever becomes U+FFFD. */
export function* decodeBytes(source: Bytes, { name }: Encoding): Iterable<string> {
  const decoder = strictDecoder(name)
  let isFirst = true
  try {
    for (const text of piecesOf(source, decoder)) {
      yield isFirst ? text.replace(/^\ufeff/, '') : text
      isFirst &&= text === ''
    }
  } catch (error) {
    throw error instanceof TypeError ? badBytes(`The input is not valid ${name}`, undefined) : error
  }
}

type Decoder = InstanceType<typeof TextDecoder>

function* piecesOf(source: Bytes, decoder: Decoder): Iterable<string> {
  if (decoder.encoding === 'utf-8') {
    for (const [bytes] of inWholeCharacters(source)) yield decoder.decode(bytes)
    return
  }
  // Always as a stream: some Node releases otherwise read Windows-1252 as Latin-1, and lose the euro sign.
  for (const chunk of source.chunks()) yield decoder.decode(chunk, { stream: true })
  if (source.complete) yield decoder.decode()
}

function strictDecoder(name: string): Decoder {
  try {
    return new TextDecoder(name, { fatal: true, ignoreBOM: true })
  } catch {
    throw new ToonsmithError({
      code: 'BAD_USAGE',
      problem: `Unknown encoding ${JSON.stringify(name)}`,
      expected: 'a name such as utf-8, utf-16le, windows-1252, gbk or shift_jis',
      hint: 'For example: --encoding gbk',
    })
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
