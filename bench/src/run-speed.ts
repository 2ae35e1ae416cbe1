import { parseArgs } from 'node:util'
import { toMarkdown } from '../../packages/cli/src/report/document.js'
import { loadCorpus } from './corpus/load-corpus.js'
import { speedSections } from './report/speed-sections.js'
import { measureSpeed } from './speed/measure-speed.js'

const { corpus } = parseArgs({ options: { corpus: { type: 'string' } } }).values
console.log(toMarkdown({ title: 'Speed', blocks: speedSections(await measureSpeed(loadCorpus(corpus))) }))
