import { isAlias, isMap, isNode, isScalar, isSeq, Pair, type ParsedNode, Scalar, YAMLMap, YAMLSeq } from 'yaml'
import { isObject, isScalar as isScalarValue, type Value } from '../../value/value.js'
import type { Filtered } from '../format.js'
import { parseYaml } from './parse-yaml.js'
import { asBlock, joinDocuments, unquoted, writeYaml } from './write-yaml.js'

/**
 * YAML that has been through a filter. `0400`, `no` and a date are strings to us and something else to other readers,
 * so a string is written without quotes if it came so. A list of documents is written as documents again.
 */
export function writeFilteredYaml(text: string, { value, filter, isOfEach }: Filtered, indentSize: number): string {
  const sources = Array.from(
    parseYaml(text, () => {}),
    ({ contents }) => contents,
  )
  const spellings = new Spellings(filter)
  for (const [at, source] of sources.entries()) spellings.learn(source, sources.length > 1 ? [at] : [])
  const wereDocuments = sources.length > 1 || (isOfEach && !isSeq(sources[0]))
  const areDocuments = wereDocuments && Array.isArray(value) && value.length > 0 && (isOfEach || value.every(isObject))
  if (!areDocuments) return writeYaml(value, indentSize, spellings.dress(value, []))
  return joinDocuments(value.map((each, at) => writeYaml(each, indentSize, spellings.dress(each, [at]))))
}

type Path = (string | number)[]

interface Occurrence {
  path: Path
  isUnquoted: boolean
}

/** Where each string of a source stood, and whether in quotes. */
class Spellings {
  private readonly occurrences = new Map<string, Occurrence[]>()
  private readonly anchors = new Map<string, ParsedNode>()
  private readonly blocks = new Set<string>()
  private readonly tags = new Set<string>()

  constructor(private readonly filter: string) {}

  learn(node: ParsedNode | null, path: Path): void {
    if (node === null) return
    if (isAlias(node)) {
      const target = this.anchors.get(node.source)
      if (isScalar(target)) this.learn(target, path)
      return
    }
    if (node.anchor) this.anchors.set(node.anchor, node)
    if (node.tag) this.tags.add(node.tag.replace('tag:yaml.org,2002:', '!!'))
    if (isSeq(node)) for (const [at, item] of node.items.entries()) this.learn(item, [...path, at])
    else if (isMap(node)) {
      for (const { key, value } of node.items) {
        const name = isScalar(key) ? key.source : ''
        this.learn(key, [...path, name, KEY])
        this.learn(value, [...path, name])
      }
    } else if (node.type === 'BLOCK_LITERAL' && !node.tag) this.blocks.add(node.source)
    else if (MAY_MEAN_MORE.test(node.source)) {
      if (!this.occurrences.has(node.source)) this.occurrences.set(node.source, [])
      this.occurrences
        .get(node.source)
        ?.push({ path, isUnquoted: node.type === 'PLAIN' && !node.tag?.endsWith(':str') })
    }
  }

  dress(value: Value, path: Path): unknown {
    if (typeof value === 'string' && this.blocks.has(value)) return asBlock(value)
    if (isScalarValue(value)) return typeof value === 'string' ? this.dressText(value, path) : value
    const entries = Object.entries(value)
    const [[tag, tagged] = []] = entries
    if (entries.length === 1 && isObject(value) && this.tags.has(tag as string) && tag?.startsWith('!')) {
      const inner = this.dress(tagged as Value, path)
      const node = isNode(inner) ? inner : new Scalar(inner)
      return Object.assign(node, { tag: tag.replace(/^!!/, 'tag:yaml.org,2002:') })
    }
    const collection = Array.isArray(value) ? new YAMLSeq() : new YAMLMap()
    collection.items = entries.map(([key, each], at) =>
      Array.isArray(value)
        ? this.dress(each, [...path, at])
        : new Pair(this.dressText(key, [...path, key, KEY]), this.dress(each, [...path, key])),
    )
    return collection
  }

  /** A filter may have moved the string, so the occurrence whose path ends most like its own decides. */
  private dressText(text: string, path: Path): string | Scalar {
    const all = this.occurrences.get(text)
    if (all === undefined) return text
    const isSettled = all.every(({ isUnquoted }) => isUnquoted) && !this.filter.includes(text)
    const likeness = isSettled ? [] : all.map((each) => likenessOf(each.path, path))
    const best = likeness.reduce((most, each) => Math.max(most, each), 0)
    return isSettled || (best >= 1 && all[likeness.indexOf(best)].isUnquoted) ? unquoted(text) : text
  }
}

/** In a path, this step leads to the key itself. */
const KEY = -1
/** All that some reader takes for a number, a time, a boolean or nothing starts so. */
const MAY_MEAN_MORE = /^(?:[-+.]?\d[\w.:+ -]*|[-+]?\.[a-z]+|yes|no|on|off|[yn])$/i

/** How many keys two paths share from their ends. Places in lists settle a tie. */
function likenessOf(a: Path, b: Path): number {
  let likeness = 0
  for (let back = 1; back <= Math.min(a.length, b.length); back++) {
    const [one, other] = [a[a.length - back], b[b.length - back]]
    const arePlaces = typeof one === 'number' && typeof other === 'number' && one !== KEY && other !== KEY
    if (one === other) likeness += arePlaces ? 0.001 : 1
    else if (!arePlaces) break
  }
  return likeness
}
