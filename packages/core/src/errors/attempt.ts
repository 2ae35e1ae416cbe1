import { ToonsmithError } from './toonsmith-error.js'

/** What `action` gives, or the error of ours that it throws. Any other error is a bug, and is thrown on. */
export function outcomeOf<T>(action: () => T): T | ToonsmithError {
  try {
    return action()
  } catch (error) {
    if (error instanceof ToonsmithError) return error
    throw error
  }
}

/** What `action` gives, or `undefined` if it fails with an error of ours. */
export function attempt<T>(action: () => T): T | undefined {
  const outcome = outcomeOf(action)
  return outcome instanceof ToonsmithError ? undefined : outcome
}

/** The same for others' code, which may throw anything. */
export function attemptForeign<T>(action: () => T): T | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}
