import { parseArgs } from 'node:util'
import { toMarkdown } from '../../packages/cli/src/report/document.js'
import { scaleSections } from './report/scale-sections.js'
import { saveResults } from './results.js'
import { measureScale } from './scale/measure-scale.js'

const { megabytes } = parseArgs({ options: { megabytes: { type: 'string' } } }).values
const results = await measureScale(Number(megabytes ?? 1024))
if (megabytes === undefined) saveResults('scale', results)
console.log(toMarkdown({ title: 'Scale', blocks: scaleSections(results) }))
