export type PathStep = string | number

const PLAIN_STEP = /^[^\s.,*"[\]{}\\\p{C}]+$/u

/** A key as it stands in a path: bare where that is unambiguous, otherwise a JSON string. */
export function formatKey(key: string): string {
  return PLAIN_STEP.test(key) && key !== '$' ? key : JSON.stringify(key)
}

/** `users[2].name`; the root is `$`. */
export function formatPath(steps: readonly PathStep[]): string {
  const parts = steps.map((step, at) => (typeof step === 'number' ? `[${step}]` : (at ? '.' : '') + formatKey(step)))
  return parts.join('') || '$'
}

/** `$.users[2].name`, for errors. The middle of a very long path is left out. */
export function errorPath(steps: readonly PathStep[]): string {
  if (steps.length > 40) return `${errorPath(steps.slice(0, 10))} … ${formatPath(steps.slice(-5))}`
  return steps.length === 0 ? '$' : `$${typeof steps[0] === 'number' ? '' : '.'}${formatPath(steps)}`
}

/** One step of a jq filter. */
export const filterStep = (step: PathStep): string =>
  /^[a-z_]\w*$/i.test(`${step}`) ? `.${step}` : `[${JSON.stringify(step)}]`

/** The jq filter that picks what is at a path. */
export const filterFor = (path: readonly PathStep[]): string =>
  path
    .map(filterStep)
    .join('')
    .replace(/^(?!\.)/, '.')
