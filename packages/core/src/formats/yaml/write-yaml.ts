import { Scalar, type ScalarTag, stringify } from 'yaml'
import { typeError } from '../../errors/toonsmith-error.js'
import { printNonString } from '../../syntax/bare-scalar.js'
import { depthOf } from '../../value/depth-of.js'
import { ExactNumber } from '../../value/exact-number.js'
import type { Value } from '../../value/value.js'
import { MAX_YAML_DEPTH, YAML_TOO_DEEP } from './parse-yaml.js'

const numberTag: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof ExactNumber || typeof value === 'number',
  // Among the tags that claim a value, the library prefers those with a test. This one is never read by.
  test: /(?!)/,
  resolve: (text) => text,
  // To YAML 1.1, an exponent is text unless it has a point before it and a sign.
  stringify: ({ value }) =>
    printNonString(value as number | ExactNumber)
      .replace(/^(-?\d+)e/i, '$1.0e')
      .replace(/e(?=\d)/i, 'e+'),
}

/** What some reader takes for a line break or a byte-order mark, or refuses. */
const NEEDS_ESCAPE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g

/** For the strings that the library would leave bare or unescaped. To YAML 1.1, `=` is a type of its own. */
const quotedTag: ScalarTag = {
  tag: 'tag:yaml.org,2002:str',
  default: true,
  identify: (value) =>
    typeof value === 'string' && (value === '=' || value.includes('\t') || value.search(NEEDS_ESCAPE) >= 0),
  resolve: (text) => text,
  stringify: ({ value }) =>
    JSON.stringify(value).replace(NEEDS_ESCAPE, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`),
}

const UNQUOTED = 'UNQUOTED'

/** A string that is written without quotes, as it stood in a document that was read. */
export const unquoted = (text: string): Scalar => Object.assign(new Scalar(text), { format: UNQUOTED })

const unquotedTag: ScalarTag = {
  tag: 'tag:yaml.org,2002:str',
  default: true,
  format: UNQUOTED,
  identify: (value) => typeof value === 'string',
  resolve: (text) => text,
  stringify: ({ value }) => value as string,
}

const BLOCK = 'BLOCK'
/** Lines that need neither an indentation indicator nor kept line ends. */
const fitsABlock = (text: string): boolean =>
  !/^\s|[^\t\n\P{Cc}]|\p{Cs}/u.test(text) && /\S\n?$/.test(text) && text.search(NEEDS_ESCAPE) < 0

/** A string that is written under `|` again, as it stood in a document that was read, if it can be. */
export const asBlock = (text: string): Scalar | string =>
  fitsABlock(text) ? Object.assign(new Scalar(text), { format: BLOCK }) : text

const blockTag: ScalarTag = {
  ...unquotedTag,
  format: BLOCK,
  stringify({ value }, { indent }) {
    const text = value as string
    const lines = text.replace(/\n$/, '').replace(/^(?=.)/gm, indent || '  ')
    return `${text.endsWith('\n') ? '|' : '|-'}\n${lines}`
  },
}

export const joinDocuments = (documents: string[]): string => documents.join('---\n')

/** @param dressed What to write in the value's place: the same, with nodes of the library's in it. */
export function writeYaml(value: Value, indentSize: number, dressed: unknown = value): string {
  const tooDeep = (): Error => typeError({ code: 'TOO_DEEP', path: '$', ...YAML_TOO_DEEP })
  if (depthOf(value) > MAX_YAML_DEPTH) throw tooDeep()
  try {
    // Quoted for YAML 1.1 too, whose readers would take `no` for false and `<<` for a merge.
    return stringify(dressed, {
      indent: Math.max(indentSize, 2),
      compat: 'yaml-1.1',
      aliasDuplicateObjects: false,
      lineWidth: 0,
      doubleQuotedAsJSON: true,
      blockQuote: false,
      customTags: (tags) => [numberTag, quotedTag, unquotedTag, blockTag, ...tags],
    })
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error
  }
}
