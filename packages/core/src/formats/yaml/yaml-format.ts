import type { Format } from '../format.js'
import { indentOf } from '../options.js'
import { readYaml } from './read-yaml.js'
import { rewriteYaml } from './rewrite-yaml.js'
import { LARGEST_GUESSED_YAML, toonOrYaml } from './toon-or-yaml.js'
import { writeFilteredYaml } from './write-filtered.js'
import { writeYaml } from './write-yaml.js'

export const yaml = {
  resembles: (sample) => sample.once(toonOrYaml) === 'yaml',
  // Escapes, anchors, aliases, standard tags, a directive, and the digit of a block scalar.
  syntax: /\\(?:x\w\w|u\w{4}|U\w{8}|.)|(?<![^\s[{,])(?:[&*]|!!)[\w-]+|^%YAML .*|[|>][+-]?\d[+-]?\r?$/gm,
  largestGuessed: LARGEST_GUESSED_YAML,
  read: readYaml,
  rewrite: (text, value, options) => rewriteYaml(text, value, indentOf(options)),
  writeFiltered: (text, filtered, options) => writeFilteredYaml(text, filtered, indentOf(options)),
  write: (value, options) => writeYaml(value, indentOf(options)),
} satisfies Format
