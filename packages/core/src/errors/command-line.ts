/** Flags by their names. `true` is the flag alone, `false` its `--no-` form, and `undefined` nothing. */
type Flags = Record<string, unknown>

/** A call of our command, as it can be pasted into a shell. */
export function commandLine(parts: (string | Flags)[]): string {
  const words = parts.flatMap((part) => (typeof part === 'string' ? part : Object.entries(part).flatMap(wordsOfFlag)))
  return ['toonsmith', ...(words[0] === 'convert' ? words.slice(1) : words)].map(shellWord).join(' ')
}

function wordsOfFlag([name, value]: [string, unknown]): string[] {
  if (value === undefined) return []
  return typeof value === 'boolean' ? [`--${value ? '' : 'no-'}${name}`] : [`--${name}`, `${value}`]
}

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}
