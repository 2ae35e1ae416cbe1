import type { Value } from '../../value/value.js'
import type { Format } from '../format.js'
import { indentOf, type ReadOptions, type WriteOptions } from '../options.js'
import { leftOutWarner } from '../text-error.js'
import { checkLists } from './check-lists.js'
import { readXml } from './read-xml.js'
import { writeXml } from './write-xml.js'

const XML = /^<(?:\?xml[\s?]|!--|!DOCTYPE\s(?!html)|(?!html\b)[\p{L}_][\p{L}\p{N}_:.-]*(?:\s|\/?>))/iu
const ROOT = /<[^?!]/
/** Without its own declarations, which have been applied. */
const DOCTYPE = /(?<=^[^<]*(?:<\?[^>]*>\s*)*)<!DOCTYPE\s+([^\s>[]+)[^>[]*>/

/** Any white space between two elements may part two words, so a text that is laid out already stays as it is. */
function rewriteXml(text: string, value: Value, options: WriteOptions, onWarning: ReadOptions['onWarning']): string {
  if (options.indentSize !== undefined || !/>[ \t\r]*\n\s*</.test(text.slice(text.search(ROOT)))) {
    const comment = text.search(/<!--|<\?(?!xml\s)/)
    if (comment >= 0) leftOutWarner(text, 'Comments and processing instructions', { onWarning })(comment)
    return withDoctypeOf(text, writeXml(value, indentOf(options)))
  }
  // What we write is UTF-8, whatever it was.
  return text.replace(/^\ufeff?\s*/, '').replace(/^(<\?xml[^>]*encoding=["'])[^"']*/, '$1UTF-8')
}

/** A plist, for one, is not taken without it. It only holds for the root that it names. */
function withDoctypeOf(text: string, written: string): string {
  const [doctype, root] = DOCTYPE.exec(text.replace(/<!--.*?-->/gs, '')) ?? []
  return doctype !== undefined && /^<([^\s/>]+)/.exec(written)?.[1] === root ? `${doctype}\n${written}` : written
}

export const xml = {
  announces: ({ head }) => XML.test(head),
  read: readXml,
  checkFilter: checkLists,
  rewrite: rewriteXml,
  writeFiltered: async (text, { value }, options) => withDoctypeOf(text, writeXml(value, indentOf(options))),
  write: (value, options) => writeXml(value, indentOf(options)),
} satisfies Format
