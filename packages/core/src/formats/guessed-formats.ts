import { csv, tsv } from './csv/csv-formats.js'
import type { Format } from './format.js'
import { json, jsonc, jsonl } from './json/json-formats.js'
import { dense, folded, lines, toon } from './notations/notation-formats.js'
import { python } from './python/python-format.js'
import { xml } from './xml/xml-format.js'
import { yaml } from './yaml/yaml-format.js'

/** The formats that detection gives. It asks them in this order: first who the text announces, then who it resembles. */
export const DETECTED = { toon, dense, lines, folded, json, jsonl, jsonc, xml, yaml, csv, tsv }

/** All that a result may be read as without being told. They stand apart so that a tool server bundles no other reader. */
export const GUESSED: Readonly<Record<string, Format | undefined>> = { ...DETECTED, python }
