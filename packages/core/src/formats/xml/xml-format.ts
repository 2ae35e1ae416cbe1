import type { Format } from '../format.js'
import { indentOf } from '../options.js'
import { readXml } from './read-xml.js'
import { writeXml } from './write-xml.js'

const XML = /^<(?:\?xml[\s?]|!--|!DOCTYPE\s(?!html)|(?!html\b)[\p{L}_][\p{L}\p{N}_:.-]*(?:\s|\/?>))/iu

export const xml = {
  announces: ({ head }) => XML.test(head),
  read: readXml,
  write: (value, options) => writeXml(value, indentOf(options)),
} satisfies Format
