import type { PathStep } from '../../value/format-path.js'
import { getOwn, isObject, isScalar, type Value, type ValueObject } from '../../value/value.js'
import { unsupported } from '../flat-table.js'
import { CHILDREN, ITEM, isIndentation, keyToName, TEXT, TYPE_ATTRIBUTE, WRAPPER } from './xml-names.js'

const NOT_IN_XML = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\ud800-\udfff]/u
const ENTITIES: Record<string, string | undefined> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

export function writeXml(value: Value, indentSize: number): string {
  const writer = new XmlWriter(' '.repeat(indentSize))
  const margin = indentSize > 0 ? '\n' : ''
  const [only, ...others] = isObject(value) ? Object.entries(value) : []
  if (only === undefined || others.length > 0 || only[0] === WRAPPER || Array.isArray(only[1])) {
    return writer.element(WRAPPER, value, margin, [])
  }
  return writer.element(only[0], only[1], margin, [only[0]])
}

/** A `margin` is a line break and indentation, or nothing where white space would become content. */
class XmlWriter {
  private readonly path: PathStep[] = []
  /** The namespace prefixes declared around the element being written. */
  private readonly prefixes: string[] = ['xml', 'xmlns']

  constructor(private readonly step: string) {}

  element(key: string, value: Value, margin: string, steps: PathStep[]): string {
    const { path, prefixes } = this
    const [pathLength, prefixCount] = [path.length, prefixes.length]
    path.push(...steps)
    if (isObject(value)) {
      for (const name of Object.keys(value)) if (name.startsWith('@xmlns:')) prefixes.push(name.slice('@xmlns:'.length))
    }
    const name = this.nameOf(key)
    const [attributes, content] = this.parts(value, margin)
    path.length = pathLength
    prefixes.length = prefixCount
    return content === '' ? `<${name}${attributes}/>` : `<${name}${attributes}>${content}</${name}>`
  }

  private parts(value: Value, margin: string): [attributes: string, content: string] {
    if (value === null) return [` ${TYPE_ATTRIBUTE}="null"`, '']
    if (isScalar(value)) return ['', this.escape(String(value), /[&<>\r]/g)]
    if (!Array.isArray(value)) return this.objectParts(value, margin)
    const inner = margin && margin + this.step
    let items = ''
    for (const [index, item] of value.entries()) items += inner + this.element(ITEM, item, inner, [index])
    return [` ${TYPE_ATTRIBUTE}="list"`, items && items + margin]
  }

  private objectParts(object: ValueObject, outerMargin: string): [attributes: string, content: string] {
    const keys = Object.keys(object)
    if (keys.length === 0) return [` ${TYPE_ATTRIBUTE}="object"`, '']
    const isAttribute = (key: string): boolean =>
      key[0] === '@' && key !== `@${TYPE_ATTRIBUTE}` && object[key] !== null && isScalar(object[key])
    const rest = keys.filter((key) => !isAttribute(key))
    let attributes = ''
    for (const key of keys.filter(isAttribute)) {
      attributes += ` ${this.nameOf(key.slice(1))}="${this.escape(String(object[key]), /[&<"\t\n\r]/g)}"`
    }
    const margin = getOwn(object, '@xml:space') === 'preserve' ? '' : outerMargin
    const only = rest.length === 1 ? object[rest[0]] : undefined
    if (rest[0] === TEXT && attributes && typeof only === 'string' && only) return [attributes, this.text(only)]
    if (rest[0] === CHILDREN && isOrderedContent(only)) return [attributes, this.orderedContent(only, margin)]
    const inner = margin && margin + this.step
    let content = ''
    for (const key of rest) content += this.run(key, object[key], inner, [key])
    return [attributes, content && content + margin]
  }

  /** One element, or one for each item of a list of several. */
  private run(key: string, value: Value, margin: string, steps: PathStep[]): string {
    if (!Array.isArray(value) || value.length < 2) return margin + this.element(key, value, margin, steps)
    let elements = ''
    for (const [index, item] of value.entries()) elements += margin + this.element(key, item, margin, [...steps, index])
    return elements
  }

  private orderedContent(parts: (string | ValueObject)[], outerMargin: string): string {
    const margin = parts.some((part) => typeof part === 'string') ? '' : outerMargin
    const inner = margin && margin + this.step
    let content = ''
    for (const [index, part] of parts.entries()) {
      if (typeof part === 'string') content += this.text(part)
      else for (const key of Object.keys(part)) content += this.run(key, part[key], inner, [CHILDREN, index, key])
    }
    return content + margin
  }

  /** Text that would be taken for indentation gets its line breaks in CDATA. */
  private text(text: string): string {
    const escaped = this.escape(text, /[&<>\r]/g)
    return isIndentation(text) ? escaped.replace('\n', '<![CDATA[\n]]>') : escaped
  }

  private escape(text: string, special: RegExp): string {
    if (NOT_IN_XML.test(text))
      throw unsupported(this.path, text, 'XML', 'text without control characters or unpaired surrogates')
    return text.replace(special, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`)
  }

  /** A colon stays only after a prefix that is declared. */
  private nameOf(key: string): string {
    const [prefix, local, ...more] = key.split(':')
    const qualified = local && more.length === 0 && this.prefixes.includes(prefix)
    return qualified && keyToName(prefix) === prefix && keyToName(local) === local ? key : keyToName(key)
  }
}

/** Whether the reader would give this very list for the content that it describes. */
function isOrderedContent(value: Value | undefined): value is (string | ValueObject)[] {
  if (!Array.isArray(value)) return false
  const names = value.map((part) =>
    isObject(part) && Object.keys(part).length === 1 ? Object.keys(part)[0] : undefined,
  )
  const isText = (at: number): boolean =>
    typeof value[at] === 'string' && value[at] !== '' && typeof value[at - 1] !== 'string'
  if (!names.every((name, at) => (name === undefined ? isText(at) : name !== names[at - 1]))) return false
  return names.length > 1 && (names.includes(undefined) || new Set(names).size < names.length)
}
