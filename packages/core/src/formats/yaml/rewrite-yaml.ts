import { isScalar, type Scalar, visit } from 'yaml'
import { attempt } from '../../errors/attempt.js'
import { equalValues } from '../../value/equal-values.js'
import type { Value } from '../../value/value.js'
import { isEmpty, parseYaml } from './parse-yaml.js'
import { readYaml } from './read-yaml.js'
import { joinDocuments, writeYaml } from './write-yaml.js'

/**
 * YAML to YAML. `0.50`, `no`, a date and a tag mean what each reader makes of their spelling, which a value does not
 * hold, so this lays the text out anew and respells nothing.
 */
export function rewriteYaml(text: string, value: Value, indentSize: number): string {
  const documents = [...parseYaml(text, () => {}, 'failsafe')]
  for (const document of documents)
    visit(document, (_, node) => {
      if (isScalar(node) && isEmpty(node as Scalar.Parsed)) node.value = 'null'
    })
  const layout = { indent: Math.max(indentSize, 2), lineWidth: 0, directives: false }
  const rewritten = joinDocuments(documents.map((document) => document.toString(layout)))
  // Not so if a repeated key was let through, for one.
  const isSame = equalValues(
    attempt(() => readYaml(rewritten, { numbers: 'spelled' })),
    value,
  )
  if (isSame && documents.length > 0) return rewritten
  return joinDocuments((documents.length > 1 ? (value as Value[]) : [value]).map((each) => writeYaml(each, indentSize)))
}
