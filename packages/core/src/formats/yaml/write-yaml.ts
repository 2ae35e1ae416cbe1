import { type ScalarTag, stringify } from 'yaml'
import { typeError } from '../../errors/toonsmith-error.js'
import { canonicalNumber } from '../../value/decimal.js'
import { ExactNumber } from '../../value/exact-number.js'
import type { Value } from '../../value/value.js'
import { YAML_TOO_DEEP } from './parse-yaml.js'

const exactNumberTag: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof ExactNumber || value === 0,
  resolve: (text) => text,
  stringify: ({ value }) => canonicalNumber(String(value)),
}

export function writeYaml(value: Value, indentSize: number): string {
  try {
    // Quoted for YAML 1.1 too, whose readers would take `no` for false and `<<` for a merge.
    return stringify(value, {
      indent: Math.max(indentSize, 2),
      compat: 'yaml-1.1',
      aliasDuplicateObjects: false,
      lineWidth: 0,
      doubleQuotedAsJSON: true,
      blockQuote: false,
      customTags: (tags) => [exactNumberTag, ...tags],
    })
  } catch (error) {
    throw error instanceof RangeError ? typeError({ code: 'TOO_DEEP', path: '$', ...YAML_TOO_DEEP }) : error
  }
}
