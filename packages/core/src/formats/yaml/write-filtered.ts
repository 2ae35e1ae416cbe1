import { isNode, isSeq, Pair, type ParsedNode, Scalar, visit, YAMLMap, YAMLSeq } from 'yaml'
import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { ExactNumber } from '../../value/exact-number.js'
import { isObject, isScalar, type Value } from '../../value/value.js'
import type { Filtered } from '../format.js'
import { writeJson } from '../json/write-json.js'
import { parseYaml } from './parse-yaml.js'
import { isNumber, readYaml } from './read-yaml.js'
import { asBlock, joinDocuments, unquoted, writeYaml } from './write-yaml.js'

/** All that some reader takes for a number, a time, a boolean or nothing starts so. */
const MAY_MEAN_MORE = /^(?:[-+.]?\d[\w.:+ -]*|[-+]?\.[a-z]+|yes|no|on|off|[yn])$/i
/** After a string that had no quotes, while it goes through the filter. Unicode keeps it for such use inside a program. */
const MARK = '\ufdd0'

const isBare = ({ type, tag }: Scalar): boolean => type === 'PLAIN' && !tag?.endsWith(':str')

/**
 * YAML that has been through a filter. `0400`, `no` and a date are strings to us and something else to other readers,
 * so a string is written without quotes if it came so. A list of documents is written as documents again.
 */
export async function writeFilteredYaml(text: string, filtered: Filtered, indentSize: number): Promise<string> {
  const { isOfEach } = filtered
  const documents = [...parseYaml(text, () => {})]
  const source = new Spellings()
  for (const { contents } of documents) source.learn(contents)
  const value = await withMarks(text, filtered, source)
  const write = (each: Value): string => writeYaml(each, indentSize, source.dress(each))
  const wereDocuments = documents.length > 1 || (isOfEach && !isSeq(documents[0]?.contents))
  const isList = Array.isArray(value) && value.length > 0
  const areDocuments = isList && (filtered.areDocuments || (wereDocuments && (isOfEach || value.every(isObject))))
  return areDocuments ? joinDocuments(value.map(write)) : write(value)
}

/**
 * The filter's output, with `MARK` after each string that came without quotes. Where a string came both ways, or the filter
 * has it too, only the filter knows which is which. So it runs again on marked input, and must give the same but for marks.
 */
async function withMarks(text: string, { value, filter, runOn }: Filtered, source: Spellings): Promise<Value> {
  const { values } = source
  const json = writeJson(value)
  const isOpen = (word: string): boolean =>
    values.get(word) === 'both' || (values.get(word) === 'bare' && filter.includes(word))
  const open = new Set([...values.keys()].filter((word) => isOpen(word) && json.includes(JSON.stringify(word))))
  for (const word of open) values.set(word, 'quoted')
  if (open.size === 0) return value
  source.isMarked = true
  const marked = (word: string): string => (open.has(word) ? word + MARK : word)
  const input = readYaml(text, { numbers: 'spelled' }, (node) => (isBare(node) ? marked(node.source) : node.source))
  // A filter that tests for such a string must find it with its mark too.
  const tested = (by: (word: string) => string): string =>
    filter.replace(/(?<=[=!]=\s*)"[^"\\]*"|"[^"\\]*"(?=\s*[=!]=)/g, (string) => by(JSON.parse(string)))
  const either = (word: string): string => JSON.stringify([...new Set([word, marked(word)])])
  for (const each of new Set([
    filter,
    tested((word) => JSON.stringify(marked(word))),
    tested((word) => `${either(word)}[]`),
  ])) {
    const output = await runOn(input, each)
    if (output !== undefined && writeJson(output).replaceAll(MARK, '') === json) return output
  }
  throw unknownMeaning([...open][0])
}

function unknownMeaning(word: string): Error {
  return new ToonsmithError({
    code: 'AMBIGUOUS_FORMAT',
    problem: `After this filter we cannot tell whether ${quoteInput(word)} had quotes. Without them, YAML 1.1 takes it for no string`,
    expected: 'a filter that only moves such a value, or tests it with ==',
    hint: `Write ${word} in quotes everywhere in the input, or use --to json.`,
  })
}

type Quoting = 'bare' | 'quoted' | 'both'

/** How the scalars of a source were written. */
class Spellings {
  readonly values = new Map<string, Quoting>()
  isMarked = false
  private readonly keys = new Map<string, Quoting>()
  private readonly numbers = new Set<string>()
  private readonly blocks = new Set<string>()
  private readonly tags = new Set<string>()

  learn(root: ParsedNode | null): void {
    visit(root, {
      Node: (role, node) => {
        if (node.tag) this.tags.add(node.tag.replace('tag:yaml.org,2002:', '!!'))
        if (!(node instanceof Scalar)) return
        const [text, known] = [node.source ?? '', role === 'key' ? this.keys : this.values]
        const quoting = isBare(node) ? 'bare' : 'quoted'
        if (node.type === 'BLOCK_LITERAL' && !node.tag) this.blocks.add(text)
        else if (role !== 'key' && typeof node.value === 'number' && isNumber(text)) this.numbers.add(text)
        else if (MAY_MEAN_MORE.test(text)) known.set(text, (known.get(text) ?? quoting) === quoting ? quoting : 'both')
      },
    })
  }

  dress(value: Value): unknown {
    if (value instanceof ExactNumber) return this.numbers.has(value.text) ? unquoted(value.text) : value
    if (typeof value === 'string') return this.blocks.has(value) ? asBlock(value) : this.dressText(value)
    if (isScalar(value)) return value
    const entries = Object.entries(value)
    const [[tag, tagged] = []] = entries
    if (entries.length === 1 && isObject(value) && this.tags.has(tag as string) && tag?.startsWith('!')) {
      const inner = this.dress(tagged as Value)
      const node = isNode(inner) ? inner : new Scalar(inner)
      return Object.assign(node, { tag: tag.replace(/^!!/, 'tag:yaml.org,2002:') })
    }
    const collection = Array.isArray(value) ? new YAMLSeq() : new YAMLMap()
    collection.items = entries.map(([key, each]) =>
      Array.isArray(value) ? this.dress(each) : new Pair(this.dressKey(key), this.dress(each)),
    )
    return collection
  }

  private dressText(text: string): string | Scalar {
    const word = this.withoutMarks(text)
    const wasBare = word === text ? this.values.get(word) === 'bare' : this.values.has(word)
    return wasBare ? unquoted(word) : word
  }

  private withoutMarks(text: string): string {
    return this.isMarked ? text.replaceAll(MARK, '') : text
  }

  private dressKey(key: string): string | Scalar {
    if (this.keys.get(key) === 'both') throw unknownMeaning(key)
    return this.keys.get(key) === 'bare' ? unquoted(key) : this.withoutMarks(key)
  }
}
