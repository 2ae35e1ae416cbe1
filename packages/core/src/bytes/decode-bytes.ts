import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'

/** Bytes that can be read again and again. */
export interface Bytes {
  chunks(): Iterable<Uint8Array>
  /** False if they are only the start of the input. */
  complete: boolean
}

const HEAD = 200
/** A declaration that can be read as ASCII is not in UTF-16, whatever it says. */
const XML_DECLARATION = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i

/** By the byte-order mark, else by the name that the user gave or that XML declares, else UTF-8. */
export function encodingOf(source: Bytes, named?: string): string {
  const head: number[] = []
  for (const chunk of source.chunks()) if (head.push(...chunk.subarray(0, HEAD)) >= HEAD) break
  const label = named ?? XML_DECLARATION.exec(String.fromCharCode(...head))?.[1] ?? 'utf-8'
  const encoding = getBOMEncoding(Uint8Array.from(head)) ?? normalizeEncoding(label)
  if (encoding !== null && encoding !== 'replacement') return encoding
  throw new ToonsmithError({
    code: named === undefined ? 'BAD_ENCODING' : 'BAD_USAGE',
    problem: `Unknown encoding ${JSON.stringify(label)}`,
    expected: 'a name such as utf-8, utf-16le, windows-1252, gbk or shift_jis',
    hint: 'For example: --encoding gbk',
  })
}

/** The one way from bytes to text: in pieces, without its byte-order mark. No byte ever becomes U+FFFD. */
export function* decodeBytes(source: Bytes, named?: string): Iterable<string> {
  const encoding = encodingOf(source, named)
  try {
    for (const text of piecesOf(source, encoding, true)) {
      if (text.includes('\0')) throw notText(source, encoding, '\0', 'The input holds a NUL')
      yield text
    }
  } catch (error) {
    throw error instanceof TypeError ? notText(source, encoding, '\ufffd', `The input is not valid ${encoding}`) : error
  }
}

function* piecesOf(source: Bytes, encoding: string, fatal: boolean): Iterable<string> {
  const decoder = new TextDecoder(encoding, { fatal })
  for (const chunk of source.chunks()) yield decoder.decode(chunk, { stream: true })
  if (source.complete) yield decoder.decode()
}

/** @param sign What stands at the fault if the bytes are decoded all the same. */
function notText(source: Bytes, encoding: string, sign: string, problem: string): ToonsmithError {
  let line = 1
  for (const text of piecesOf(source, encoding, false)) {
    line += text.split(sign, 1)[0].split('\n').length - 1
    if (text.includes(sign)) break
  }
  return new ToonsmithError({
    code: 'BAD_ENCODING',
    line,
    problem,
    expected: 'text in UTF-8, or with a byte-order mark',
    hint: 'Save it as UTF-8, or name its encoding: --encoding windows-1252, utf-16le, gbk, shift_jis, …',
  })
}
