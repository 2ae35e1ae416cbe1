/** A call of our command, as it can be pasted into a shell. */
export function commandLine(words: string[]): string {
  return ['toonsmith', ...(words[0] === 'convert' ? words.slice(1) : words)].map(shellWord).join(' ')
}

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}
