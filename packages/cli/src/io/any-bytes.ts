import { isUtf8 } from 'node:buffer'

const STRAY_BASE = 0xdc00

/** Any bytes as text. One that is not UTF-8 becomes a lone surrogate, which `bytesOfText` turns back. */
export function textOfBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString()
  const parts: string[] = []
  let copied = 0
  for (let at = 0; at < bytes.length; ) {
    const byte = bytes[at]
    const length = byte < 0x80 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4
    if (length === 1 || isUtf8(bytes.subarray(at, at + length))) at += length
    else {
      parts.push(bytes.toString('utf8', copied, at), String.fromCharCode(STRAY_BASE + byte))
      copied = ++at
    }
  }
  return parts.join('') + bytes.toString('utf8', copied)
}

export function bytesOfText(text: string): Buffer {
  const parts = text.split(/([\udc80-\udcff])/u)
  return Buffer.concat(
    parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - STRAY_BASE) : Buffer.from(part))),
  )
}
