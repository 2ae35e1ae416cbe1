import { Document, isScalar, type Scalar, visit, YAMLSeq } from 'yaml'
import { attempt } from '../../errors/attempt.js'
import { equalValues } from '../../value/equal-values.js'
import type { Value } from '../../value/value.js'
import { isEmpty, parseYaml } from './parse-yaml.js'
import { readYaml } from './read-yaml.js'
import { writeYaml } from './write-yaml.js'

/**
 * YAML to YAML. `0.50`, `no`, a date and a tag mean what each reader makes of their spelling, which a value does not
 * hold, so this lays the text out anew and respells nothing. Several documents become a list, as they do when read.
 */
export function rewriteYaml(text: string, value: Value, indentSize: number): string {
  const documents = [...parseYaml(text, () => {}, 'failsafe')]
  const list = Object.assign(new YAMLSeq(), { items: documents.map(({ contents }) => contents) })
  const whole = documents.length === 1 ? documents[0] : new Document(list, { schema: 'failsafe' })
  visit(whole, (_, node) => {
    if (isScalar(node) && isEmpty(node as Scalar.Parsed)) node.value = 'null'
  })
  const rewritten = whole.toString({ indent: Math.max(indentSize, 2), lineWidth: 0, directives: false })
  // Not so if a repeated key was let through, for one.
  const isSame = equalValues(
    attempt(() => readYaml(rewritten, { numbers: 'exact' })),
    value,
  )
  return isSame ? rewritten : writeYaml(value, indentSize)
}
