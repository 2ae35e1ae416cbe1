import type { Value } from './value.js'
import { isScalar } from './value.js'

/** How many lists and objects the deepest part of a value is inside. */
export function depthOf(value: Value): number {
  if (isScalar(value)) return 0
  let deepest = 0
  for (const child of Object.values(value)) deepest = Math.max(deepest, depthOf(child))
  return deepest + 1
}
