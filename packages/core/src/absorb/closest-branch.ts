import type { Value } from '../value/value.js'
import { isObject } from '../value/value.js'
import type { JsonSchema } from './json-schema.js'
import { branchesOf, choicesOf, flatten } from './json-schema.js'
import type { CompiledSchema } from './tool-schema.js'

/** The members of a union that an object may be meant as: no constant of theirs is contradicted, and most keys are theirs. */
export function closestBranches(value: Value | undefined, part: JsonSchema, compiled: CompiledSchema): JsonSchema[] {
  if (!isObject(value)) return []
  const { root } = compiled
  const scored = branchesOf(part).flatMap((branch) => {
    const { properties } = flatten(branch, root)
    const shared = Object.entries(properties ?? {}).filter(([key]) => Object.hasOwn(value, key))
    const tags = shared.filter(([, field]) => choicesOf(flatten(field, root), root)?.length === 1)
    const isContradicted = tags.some(([key, field]) => !compiled.accepts(value[key], field))
    return properties === undefined || isContradicted ? [] : [{ branch, score: shared.length }]
  })
  const best = Math.max(...scored.map(({ score }) => score))
  return scored.filter(({ score }) => score === best).map(({ branch }) => branch)
}
