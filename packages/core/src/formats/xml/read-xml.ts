import { SaxesParser } from 'saxes'
import { MAX_DEPTH, TOO_DEEP } from '../../value/depth-limit.js'
import { normalize } from '../../value/normalize.js'
import type { Value } from '../../value/value.js'
import { expansionBudget } from '../expansion-budget.js'
import type { ReadOptions } from '../options.js'
import { textError } from '../text-error.js'
import { type Content, elementValue } from './element-value.js'
import { isIndentation, nameToKey, WRAPPER } from './xml-names.js'

interface OpenElement {
  content: Content[]
  /** Whether its white space is content: by `xml:space`, or because it holds CDATA. */
  keepsSpace: boolean
  inheritedSpace: boolean
}

/** Entities whose value is plain text. One that names a file, markup or another entity is never defined, so it is an error to use. */
const PLAIN_ENTITY = /<!ENTITY\s+([\w.:-]+)\s+(?:"([^"&<%]*)"|'([^'&<%]*)')\s*>/g

export function readXml(input: string, options: ReadOptions): Value {
  if (!input.isWellFormed()) {
    const explanation = {
      problem: 'Invalid XML: half of a surrogate pair',
      expected: 'whole Unicode characters',
      hint: 'Check how the text was cut or decoded.',
    }
    throw textError('SYNTAX', input, input.search(/[\ud800-\udfff]/u), explanation)
  }
  // A declaration must come first, but files often have a blank line above it.
  const lead = input.length - input.trimStart().length
  const parser = new SaxesParser({ position: false })
  const offset = (): number => Math.max(0, Math.min(lead + parser.position, input.length) - 1)
  const open: OpenElement[] = [{ content: [], keepsSpace: false, inheritedSpace: false }]
  const addText = (text: string): void => {
    const { content } = open[open.length - 1]
    if (typeof content.at(-1) === 'string') content[content.length - 1] += text
    else if (open.length > 1 && text !== '') content.push(text)
  }

  parser.on('doctype', (doctype) => {
    const spend = expansionBudget(input, 'Entities', options.maxExpansion)
    for (const [, name, double, text = double] of doctype.replace(/<!--.*?-->/gs, '').matchAll(PLAIN_ENTITY)) {
      const get = (): string => {
        spend(text.length, offset())
        return text
      }
      if (!Object.hasOwn(parser.ENTITIES, name)) Object.defineProperty(parser.ENTITIES, name, { get })
    }
  })
  parser.on('opentag', ({ attributes }) => {
    if (open.length > MAX_DEPTH + 1) throw textError('TOO_DEEP', input, offset(), TOO_DEEP)
    const space = attributes['xml:space']
    const keepsSpace = space === undefined ? open[open.length - 1].inheritedSpace : space === 'preserve'
    open.push({ content: [], keepsSpace, inheritedSpace: keepsSpace })
  })
  parser.on('text', addText)
  parser.on('cdata', (text) => {
    if (isIndentation(text)) open[open.length - 1].keepsSpace = true
    addText(text)
  })
  parser.on('closetag', (tag) => {
    const attributes = Object.entries(tag.attributes).map(([name, text]): [string, string] => [nameToKey(name), text])
    const value = elementValue(attributes, withoutIndentation(open.pop() as OpenElement, attributes.length > 0))
    open[open.length - 1].content.push([nameToKey(tag.name), value])
  })
  parser.on('error', ({ message }) => {
    throw textError('SYNTAX', input, offset(), {
      problem: `Invalid XML: ${message.replace(/\.$/, '')}`,
      expected: 'one root element, every tag closed, and & and < escaped',
      hint: message.includes('entity')
        ? 'Write & as &amp; and other characters by number (&#160;). External and nested entities are never expanded.'
        : 'For example: <items><item id="1">a &amp; b</item></items>',
    })
  })
  parser.write(input.slice(lead)).close()

  const root = open[0].content[0] as [string, Value]
  // Repeated elements add a level each, so the value can be deeper than the document.
  return normalize(root[0] === WRAPPER ? root[1] : Object.fromEntries([root]))
}

function withoutIndentation({ content, keepsSpace }: OpenElement, hasAttributes: boolean): Content[] {
  const isPlainText = !hasAttributes && content.length === 1 && typeof content[0] === 'string'
  if (keepsSpace || isPlainText || content.some((part) => typeof part === 'string' && !isIndentation(part)))
    return content
  return content.filter((part) => typeof part !== 'string')
}
