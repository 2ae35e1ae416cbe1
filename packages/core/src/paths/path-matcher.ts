import { badOption } from '../errors/bad-option.js'
import type { PathStep } from '../value/format-path.js'
import { isObject, type Value } from '../value/value.js'
import { parsePath, ROOTED, type Step } from './parse-path.js'

/** How far one of the paths has matched. */
interface Progress {
  path: string
  steps: Step[]
  done: number
}

/**
 * Follows several paths down a value at once. A path passes through lists without naming them, so `items.id` means
 * the same as `items[*].id`.
 */
export class PathMatcher {
  /** The paths that end exactly here. */
  readonly matched: string[] = []
  private readonly open: Progress[] = []
  // The items of a list, and equal keys in its records, lead to the same state. Remembering it makes a walk cheap.
  private readonly children = new Map<PathStep, PathMatcher>()
  /** Whether a path picks among the items here by position. */
  readonly countsItems: boolean

  private constructor(progress: Progress[]) {
    for (const each of progress) this.include(each)
    this.countsItems = this.open.some(({ steps, done }) => indexOf(steps[done]) !== undefined)
  }

  /** @param anywhere Which paths may start at any depth: all, or bare names. One that starts with `$` never does. */
  static of(option: string, paths: readonly string[], anywhere?: 'paths' | 'names'): PathMatcher {
    if (!Array.isArray(paths)) throw badOption(option, paths, 'a list of paths', `${option}: ['id', 'user.login']`)
    const variantsOf = (path: string): Step[][] => {
      const steps = parsePath(path)
      if (ROOTED.test(path) || anywhere === undefined) return [steps]
      if (anywhere === 'paths') return [[{ kind: 'deep' }, ...steps]]
      const [first, second] = steps
      if (first.kind !== 'key' || second) return [steps]
      const [start, ...rest] = first.pieces
      // XML's attribute `@name`, and its `prefix:name`, are that name too.
      const spellings = [first.pieces, [`@${start}`, ...rest], ['', `:${start}`, ...rest]]
      // Below the root a number names a key, or else it would take that item from every list.
      return [steps, ...spellings.map((pieces): Step[] => [{ kind: 'deep' }, { kind: 'key', pieces, isKeyOnly: true }])]
    }
    return new PathMatcher(paths.flatMap((path) => variantsOf(path).map((steps) => ({ path, steps, done: 0 }))))
  }

  /** Whether anything below could still match. */
  get alive(): boolean {
    return this.open.length > 0
  }

  /** Whether a wildcard is looking through this value, as opposed to a path leading through it by name. */
  get searches(): boolean {
    return this.open.every(({ steps, done }) => steps.slice(0, done + 1).some((step) => step.kind === 'deep'))
  }

  /** The matcher to enter a value with. A number is a position in a list, unless its records have that key, as a year. */
  within(value: Value): PathMatcher {
    if (!this.countsItems || !Array.isArray(value)) return this
    const asKey = (progress: Progress): Progress => {
      const step = progress.steps[progress.done]
      const isKey = step.kind === 'key' && value.some((item) => isObject(item) && Object.hasOwn(item, step.pieces[0]))
      return isKey ? { ...progress, steps: progress.steps.with(progress.done, { ...step, isKeyOnly: true }) } : progress
    }
    return new PathMatcher(this.open.map(asKey))
  }

  child(step: PathStep): PathMatcher {
    const memo = typeof step === 'number' && !this.countsItems ? 0 : step
    let child = this.children.get(memo)
    if (child === undefined) {
      child = new PathMatcher(this.open.flatMap((progress) => advance(progress, step)))
      this.children.set(memo, child)
    }
    return child
  }

  private include(progress: Progress): void {
    const { path, steps, done } = progress
    if (done === steps.length) this.matched.push(path)
    else if (!this.open.some((other) => other.steps === steps && other.done === done)) {
      this.open.push(progress)
      if (steps[done].kind === 'deep') this.include({ path, steps, done: done + 1 })
    }
  }
}

function indexOf(step: Step): number | undefined {
  if (step.kind === 'item') return step.index
  return step.kind === 'key' && !step.isKeyOnly && /^\d+$/.test(step.pieces.join('*'))
    ? Number(step.pieces[0])
    : undefined
}

function advance(progress: Progress, taken: PathStep): Progress[] {
  const step = progress.steps[progress.done]
  const next = [{ ...progress, done: progress.done + 1 }]
  if (step.kind === 'deep') return [progress]
  if (step.kind === 'any') return next
  if (typeof taken === 'string') return step.kind === 'key' && fitsGlob(taken, step.pieces) ? next : []
  const index = indexOf(step)
  if (index !== undefined) return index === taken ? next : []
  return step.kind === 'item' ? next : [progress]
}

export function fitsGlob(key: string, pieces: string[]): boolean {
  if (pieces.length === 1) return key === pieces[0]
  if (!key.startsWith(pieces[0])) return false
  let at = pieces[0].length
  for (const piece of pieces.slice(1, -1)) {
    const found = key.indexOf(piece, at)
    if (found < 0) return false
    at = found + piece.length
  }
  const last = pieces[pieces.length - 1]
  return key.length - last.length >= at && key.endsWith(last)
}
