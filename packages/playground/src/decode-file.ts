/** The command's own limit for what it holds whole. */
export const LARGEST_FILE = 64 * 2 ** 20

export interface Decoded {
  text: string
  warning?: string
}

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le'
  return (first === 0xfe && second === 0xff) || (first === 0 && second > 0) ? 'utf-16be' : 'utf-8'
}

/** UTF-8 or UTF-16, and otherwise Windows-1252; `undefined` if it is no text at all. */
export function decodeFile(bytes: Uint8Array): Decoded | undefined {
  const decoded = decode(bytes)
  return decoded.text.includes('\0') ? undefined : decoded
}

function decode(bytes: Uint8Array): Decoded {
  try {
    return { text: new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes) }
  } catch {
    const warning = 'It is not UTF-8, so it was read as Windows-1252. If it looks wrong, save it as UTF-8.'
    return { text: new TextDecoder('windows-1252').decode(bytes), warning }
  }
}
