import { LineJoiner } from '../../syntax/line-joiner.js'
import type { PathStep } from '../../value/format-path.js'
import { isObject, isScalar, type Value, type ValueObject } from '../../value/value.js'
import { unsupported } from '../flat-table.js'
import { CHILDREN, ITEM, isIndentation, keyToName, TEXT, TYPE_ATTRIBUTE, WRAPPER } from './xml-names.js'

const NOT_IN_XML = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\ud800-\udfff]/u
const IN_TEXT = /[&<>\r]/g
const BUILT_IN_PREFIXES = new Set(['xml', 'xmlns'])
const ENTITIES: Record<string, string | undefined> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

export function writeXml(value: Value, indentSize: number): string {
  const [only, ...others] = isObject(value) ? Object.entries(value) : []
  const isElement = only !== undefined && others.length === 0 && only[0] !== WRAPPER && !Array.isArray(only[1])
  const [key, content] = isElement ? only : [WRAPPER, value]
  const margin = indentSize > 0 ? '\n' : ''
  const root: Element = {
    key,
    value: content,
    steps: isElement ? [key] : [],
    parent: undefined,
    margin,
    prefixes: BUILT_IN_PREFIXES,
  }
  const step = ' '.repeat(indentSize)
  const output = new LineJoiner('')
  // What is still to be written, last first. A stack of our own, since 1,000 levels would strain the call stack.
  const pending: Part[] = [root]
  for (let part = pending.pop(); part !== undefined; part = pending.pop()) {
    if (typeof part === 'string') output.add(part)
    else for (const inner of partsOf(part, step).reverse()) pending.push(inner)
  }
  return output.join().trimStart()
}

interface Element {
  key: string
  value: Value
  /** The way to it from its parent, for errors. */
  steps: PathStep[]
  parent: Element | undefined
  /** The line break and indentation before it; nothing where white space would become content. */
  margin: string
  /** Whether an element around it has words of its own, so that no white space in it is indentation. */
  isAmongWords?: boolean
  /** The namespace prefixes declared around it. */
  prefixes: ReadonlySet<string>
}

/** Finished text, or an element to be taken apart. */
type Part = string | Element

function partsOf(element: Element, step: string): Part[] {
  const { value, margin } = element
  const keys = isObject(value) ? Object.keys(value) : []
  const declared = keys.filter((key) => key.startsWith('@xmlns:')).map((key) => key.slice('@xmlns:'.length))
  const prefixes = declared.length > 0 ? new Set([...element.prefixes, ...declared]) : element.prefixes
  const attributes = isObject(value) ? keys.filter((key) => isAttribute(key, value[key])) : []
  const printAttribute = (key: string): string =>
    ` ${nameOf(key.slice(1), prefixes)}="${escapeText(String((value as ValueObject)[key]), /[&<"\t\n\r]/g, element)}"`
  const type =
    value === null
      ? 'null'
      : Array.isArray(value)
        ? 'list'
        : isObject(value) && keys.length === 0
          ? 'object'
          : undefined
  const name = nameOf(element.key, prefixes)
  const opening = `${margin}<${name}${type ? ` ${TYPE_ATTRIBUTE}="${type}"` : attributes.map(printAttribute).join('')}`

  const isAmongWords = element.isAmongWords && !keys.includes('@xml:space')
  const content = contentOf({ ...element, isAmongWords }, attributes.length > 0)
  const hasWords = content.some((part) => typeof part === 'string' && /^[^<]*[^\s<]/.test(part))
  if (content.length === 0) return [`${opening}/>`]
  const isVerbatim =
    content.some((part) => typeof part === 'string') || (isObject(value) && value['@xml:space'] === 'preserve')
  const inner = isVerbatim ? '' : margin && margin + step
  const parts = content.map((part) =>
    typeof part === 'string'
      ? part
      : { ...part, parent: element, margin: inner, prefixes, isAmongWords: isAmongWords || hasWords },
  )
  return [`${opening}>`, ...parts, `${inner && margin}</${name}>`]
}

type Child = Pick<Element, 'key' | 'value' | 'steps'>

function contentOf(element: Element, hasAttributes: boolean): (string | Child)[] {
  const { value } = element
  if (isScalar(value)) return value === null || value === '' ? [] : [escapeText(String(value), IN_TEXT, element)]
  if (Array.isArray(value)) return value.map((item, index) => ({ key: ITEM, value: item, steps: [index] }))
  const keys = Object.keys(value).filter((key) => !isAttribute(key, value[key]))
  const only = keys.length === 1 ? value[keys[0]] : undefined
  if (keys[0] === TEXT && hasAttributes && typeof only === 'string' && only) return [textAmongMarkup(only, element)]
  if (keys[0] !== CHILDREN || !isOrderedContent(only)) return keys.flatMap((key) => runOf(key, value[key], [key]))
  return only.flatMap((part, index): (string | Child)[] =>
    typeof part === 'string'
      ? [textAmongMarkup(part, element)]
      : Object.keys(part).flatMap((key) => runOf(key, part[key], [CHILDREN, index, key])),
  )
}

function isAttribute(key: string, value: Value): boolean {
  return key[0] === '@' && key !== `@${TYPE_ATTRIBUTE}` && value !== null && isScalar(value)
}

/** One element, or one for each item of a list of several. */
function runOf(key: string, value: Value, steps: PathStep[]): Child[] {
  if (!Array.isArray(value) || value.length < 2) return [{ key, value, steps }]
  return value.map((item, index) => ({ key, value: item, steps: [...steps, index] }))
}

/** Text that would be taken for indentation gets a line break in CDATA. */
function textAmongMarkup(text: string, element: Element): string {
  const escaped = escapeText(text, IN_TEXT, element)
  return isIndentation(text) && !element.isAmongWords ? escaped.replace('\n', '<![CDATA[\n]]>') : escaped
}

function escapeText(text: string, special: RegExp, element: Element): string {
  if (!NOT_IN_XML.test(text))
    return text.replace(special, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`)
  const path: PathStep[] = []
  for (let at: Element | undefined = element; at; at = at.parent) path.unshift(...at.steps)
  throw unsupported(path, text, 'XML', 'text without control characters or unpaired surrogates')
}

/** A colon stays only after a prefix that is declared. */
function nameOf(key: string, prefixes: ReadonlySet<string>): string {
  const [prefix, local, ...more] = key.split(':')
  const qualified = local && more.length === 0 && prefixes.has(prefix)
  return qualified && keyToName(prefix) === prefix && keyToName(local) === local ? key : keyToName(key)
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
