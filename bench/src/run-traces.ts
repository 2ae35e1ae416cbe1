// Measures the public traces in a folder of clones, and saves the figures for the report.
import { traceFinding } from './report/trace-sections.js'
import { saveResults } from './results.js'
import { measureTraces } from './tokens/measure-traces.js'

const [folder] = process.argv.slice(2)
if (folder === undefined) throw new Error('Name the folder that holds the clones: npm run bench:traces -- FOLDER')
const results = measureTraces(folder)
saveResults('traces', results)
console.log(traceFinding(results))
