import { Char } from '../../syntax/char.js'

/** What a character is, as bits. A mark or a letter without case is both `Upper` and `Lower`. */
export enum Is {
  Upper = 1,
  Lower = 2,
  Letter = 4,
  Number = 8,
  Space = 16,
  LineEnd = 32,
  /** Anything but a letter, a number or a space. */
  Sign = 64,
  /** For a byte: it is not the first of its character. */
  Inside = 128,
}

/**
 * Says for each byte of UTF-8 what its character is, and puts a 0 after the last. A run of one kind is then a loop of
 * one test, which is quick even before the engine has compiled it.
 *
 * @param byCode The kind of each code point.
 */
export function classify(bytes: Uint8Array, length: number, byCode: Uint8Array, kinds: Uint8Array): void {
  for (let at = 0; at < length; ) {
    const lead = bytes[at]
    if (lead < Char.FirstNonAscii) kinds[at++] = byCode[lead]
    else at = classifyWide(bytes, at, byCode, kinds)
  }
  kinds[length] = 0
}

function classifyWide(bytes: Uint8Array, start: number, byCode: Uint8Array, kinds: Uint8Array): number {
  const width = Math.clz32(~(bytes[start] << 24))
  let code = bytes[start] & (0x7f >> width)
  for (let at = 1; at < width; at++) code = (code << 6) | (bytes[start + at] & 0x3f)
  kinds[start] = byCode[code]
  for (let at = 1; at < width; at++) kinds[start + at] = byCode[code] | Is.Inside
  return start + width
}
