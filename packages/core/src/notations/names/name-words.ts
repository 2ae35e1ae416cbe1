import { wordsOf } from '../../value/words.js'

const PLAIN_WORD = /^[a-z]{2,12}\d{0,3}$/
const HEXADECIMAL = /^[a-f\d]{6,}$/
/** These say nothing of whose address it is. */
const COMMON_IN_HOSTS = new Set(['www', 'com', 'org', 'net', 'http', 'https'])

/** The words of a text that can be part of a name. */
export function plainWords(text: string): string[] {
  return wordsOf(text).filter((word) => PLAIN_WORD.test(word) && !HEXADECIMAL.test(word))
}

/** For `https://api.example.com/repos/shop/pulls/12`: `pulls12`, then `shop_pulls12`, and so on. */
export function wordsForStem(stem: string): string[] {
  const [, host = '', path] = /^(?:[^/]*\/\/([^/]*))?(.*)/s.exec(stem) as string[]
  const steps = path.split('/')
  const number = /^\d{1,3}$/.test(steps.at(-1) as string) ? steps.at(-1) : ''
  const labels = plainWords(host).filter((word) => !COMMON_IN_HOSTS.has(word))
  const inPath = steps.flatMap((step) => plainWords(step).toReversed())
  const words = [...inPath.toReversed(), ...labels.toSorted((a, b) => b.length - a.length)]
  const [first = host ? 'url' : 'path', ...others] = new Set(words)
  return [
    first + number,
    ...[...labels, ...others].filter((each) => each !== first).map((each) => `${each}_${first}${number}`),
  ]
}

/** `created`, then `created_by`. A word of two letters says too little alone. */
export function leadingWords(text: string): string[] {
  const [first, second] = plainWords(text)
  if (first === undefined) return []
  return second === undefined ? [first] : [...(first.length > 2 ? [first] : []), `${first}_${second}`]
}
