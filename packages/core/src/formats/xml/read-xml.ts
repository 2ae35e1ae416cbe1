import { SaxesParser, type SaxesTagPlain } from 'saxes'
import { badOption } from '../../errors/bad-option.js'
import { MAX_DEPTH, TOO_DEEP } from '../../value/depth-limit.js'
import { keepsOrder } from '../../value/key-order.js'
import { normalize } from '../../value/normalize.js'
import type { Value } from '../../value/value.js'
import { expansionBudget } from '../expansion-budget.js'
import type { ReadOptions } from '../options.js'
import { leftOutWarner, textError } from '../text-error.js'
import type { Declarations } from './doctype.js'
import { readDoctype, resolveReferences } from './doctype.js'
import { type Content, elementValue } from './element-value.js'
import { isIndentation, nameToKey, WRAPPER } from './xml-names.js'

interface OpenElement {
  content: Content[]
  /** Whether its white space is content: by `xml:space`, or because it holds CDATA. */
  keepsSpace: boolean
  inheritedSpace: boolean
  /** Which of the document's elements it is. */
  index: number
}

/** Inside an element that has text of its own, a line end between two elements parts their words. */
export function readXml(input: string, options: ReadOptions): Value {
  // The text may come after those elements, so a document that has any is read twice.
  const mixed = new Set<number>()
  const value = readKnowing(mixed, input, options)
  return mixed.size === 0 ? value : readKnowing(mixed, input, { ...options, onWarning: undefined })
}

function readKnowing(mixed: Set<number>, input: string, options: ReadOptions): Value {
  if (!input.isWellFormed()) {
    const explanation = {
      problem: 'Invalid XML: half of a surrogate pair',
      expected: 'whole Unicode characters',
      hint: 'Check how the text was cut or decoded.',
    }
    throw textError('SYNTAX', input, input.search(/[\ud800-\udfff]/u), explanation)
  }
  const { xmlLists = [] } = options
  if (!Array.isArray(xmlLists)) throw badOption('xmlLists', xmlLists, 'a list of names', "xmlLists: ['testcase']")
  const lists = xmlLists.map(nameToKey)
  // A declaration must come first, but files often have a blank line above it.
  const lead = input.length - input.trimStart().length
  const parser = new SaxesParser({ position: false })
  const offset = (): number => Math.max(0, Math.min(lead + parser.position, input.length) - 1)
  const open: OpenElement[] = [{ content: [], keepsSpace: false, inheritedSpace: false, index: -1 }]
  let elements = 0
  const addText = (text: string): void => {
    const { content } = open[open.length - 1]
    if (typeof content.at(-1) === 'string') content[content.length - 1] += text
    else if (open.length > 1 && text !== '') content.push(text)
  }

  const spend = expansionBudget(input, 'Entities and default attributes', options.maxExpansion)
  const spent = (text: string): string => {
    spend(text.length, offset())
    return text
  }
  const leaveOut = leftOutWarner(input, 'Comments and processing instructions', options)
  let defaults: Declarations['defaults'] | undefined
  const withDefaults = ({ name, attributes }: SaxesTagPlain): [string, string][] => {
    const missing = [...(defaults?.get(name) ?? [])].filter(([key]) => !Object.hasOwn(attributes, key))
    const added = missing.map(([key, text]): [string, string] => {
      spent(key)
      return [key, spent(resolveReferences(text, (entity) => parser.ENTITIES[entity]) ?? text)]
    })
    return [...Object.entries(attributes), ...added]
  }

  parser.on('comment', () => leaveOut(offset()))
  parser.on('processinginstruction', () => leaveOut(offset()))
  parser.on('doctype', (doctype) => {
    if (!doctype.includes('[')) leftOutWarner(input, 'Document types', options)(input.indexOf('<!DOCTYPE'))
    if (doctype.includes('<!--')) leaveOut(input.indexOf('<!--'))
    const declared = readDoctype(doctype)
    defaults = declared.defaults
    for (const [name, text] of declared.entities) {
      if (!Object.hasOwn(parser.ENTITIES, name))
        Object.defineProperty(parser.ENTITIES, name, { get: () => spent(text) })
    }
  })
  parser.on('opentag', ({ attributes }) => {
    if (open.length > MAX_DEPTH + 1) throw textError('TOO_DEEP', input, offset(), TOO_DEEP)
    const space = attributes['xml:space']
    const parent = open[open.length - 1]
    const keepsSpace = space === undefined ? parent.inheritedSpace || mixed.has(parent.index) : space === 'preserve'
    open.push({ content: [], keepsSpace, inheritedSpace: keepsSpace, index: elements++ })
  })
  parser.on('text', addText)
  parser.on('cdata', (text) => {
    if (isIndentation(text)) open[open.length - 1].keepsSpace = true
    addText(text)
  })
  parser.on('closetag', (tag) => {
    const attributes = withDefaults(tag as SaxesTagPlain).map(([name, text]): [string, string] => [
      nameToKey(name),
      text,
    ])
    const element = open.pop() as OpenElement
    if (isMixed(element.content)) mixed.add(element.index)
    const value = elementValue(
      attributes,
      withoutIndentation(element, attributes.length > 0),
      lists,
      keepsOrder(options.numbers),
    )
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

  const [name, value] = open[0].content[0] as [string, Value]
  // Repeated elements add a level each, so the value can be deeper than the document.
  return normalize(name === WRAPPER ? value : Object.fromEntries([[name, lists.includes(name) ? [value] : value]]))
}

const isMixed = (content: Content[]): boolean =>
  content.length > 1 && content.some((part) => typeof part === 'string' && part.trim() !== '')

function withoutIndentation({ content, keepsSpace }: OpenElement, hasAttributes: boolean): Content[] {
  const isPlainText = !hasAttributes && content.length === 1 && typeof content[0] === 'string'
  if (keepsSpace || isPlainText || content.some((part) => typeof part === 'string' && !isIndentation(part)))
    return content
  return content.filter((part) => typeof part !== 'string')
}
