import type { Format } from '../format.js'
import { indentOf } from '../options.js'
import { readYaml } from './read-yaml.js'
import { toonOrYaml } from './toon-or-yaml.js'
import { writeYaml } from './write-yaml.js'

export const yaml = {
  resembles: (sample) => sample.once(toonOrYaml) === 'yaml',
  read: readYaml,
  write: (value, options) => writeYaml(value, indentOf(options)),
} satisfies Format
