/** A call of our command, as it can be pasted into a shell. */
export function commandLine(words: string[]): string {
  const quote = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)
  return ['toonsmith', ...(words[0] === 'convert' ? words.slice(1) : words)].map(quote).join(' ')
}
