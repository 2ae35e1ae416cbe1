/** The lower-case words of a name or a sentence: `getUserID` gives get, user, id. */
export function wordsOf(text: string): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  )
}

/** Whether `text` has `name` as a word or a phrase, in the singular or the plural. */
export function mentions(text: string, name: string): boolean {
  const phrase = (words: string[]): string => ` ${words.map((word) => word.replace(/s$/, '')).join(' ')} `
  return phrase(wordsOf(text)).includes(phrase(wordsOf(name)))
}
