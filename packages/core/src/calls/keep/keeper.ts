import type { Rest, Settings } from '../../present/job.js'
import type { Reading } from '../../present/output.js'

/** Where one text would be kept. Nothing is stored until `keep` is called. */
export interface Place extends Rest {
  /** If it cannot be kept, returns the words that say so. */
  keep(): string | undefined | Promise<string | undefined>
}

/** Keeps what a budget cuts: in a store for servers, and in files for `run` and the hook. */
export type Keeper = (whole: Reading, settings: Settings) => Place | undefined

/** Calls `next` at once if it can, so that a store in memory makes nobody wait, and messages keep their order. */
export function after<Value, Result>(
  value: Value | Promise<Value>,
  next: (value: Value) => Result | Promise<Result>,
): Result | Promise<Result> {
  return value instanceof Promise ? value.then(next) : next(value)
}

/** Writes a reply, and keeps what it cuts. If that fails, it writes the reply again, to say so and promise nothing. */
export function writeAndKeep<Written extends { cuts: Place[] }>(
  write: (keeper: Keeper | undefined) => Written,
  keeper: Keeper | undefined,
): Written | Promise<Written> {
  const written = write(keeper)
  const outcomes = written.cuts.map((place) => place.keep())
  const settled = outcomes.some((each) => each instanceof Promise) ? Promise.all(outcomes) : (outcomes as string[])
  return after(settled, (failures: (string | undefined)[]) => {
    const failure = failures.find(Boolean)
    if (failure === undefined) return written
    return write(() => ({ directions: [() => failure], canBeFetched: false, keep: () => undefined }))
  })
}
