/** One question about one response of a tool. */
export interface Task {
  id: string
  tool: string
  /** The one argument of the call that gives this response. */
  query: string
  response(): unknown
  question: string
  /** A list is right in any order. */
  answer: string | number | string[]
  /** Whether it needs all of the response. The answer then only has to mention each item of the list. */
  needsAll?: boolean
}

const plain = (text: unknown): string =>
  `${text}`
    .trim()
    .replace(/^["'`]|["'`.]$/g, '')
    .toLowerCase()
const inOrder = (items: unknown[]): string => items.map(plain).filter(Boolean).sort().join('\n')

export function isRight(given: string, { answer, needsAll }: Task): boolean {
  if (typeof answer === 'number')
    return given.trim() !== '' && Math.abs(Number(plain(given).replaceAll(',', '')) - answer) < 0.01
  if (typeof answer === 'string') return plain(given) === plain(answer)
  if (needsAll) return answer.every((each) => plain(given).includes(plain(each)))
  return inOrder(given.split(',')) === inOrder(answer.flatMap((each) => each.split(',')))
}
