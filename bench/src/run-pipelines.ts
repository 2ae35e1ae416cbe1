// Measures the converter beside jq and against jc's test files, and saves the figures for the report.
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { measureEach } from './pipelines/each-speed.js'
import { scoreManual } from './pipelines/jq-manual.js'
import { scoreTables } from './pipelines/score-tables.js'
import { type PipelineResults, tallyTables } from './report/pipeline-sections.js'
import { loadResults, MACHINE, saveResults } from './results.js'

const options = { jc: { type: 'string' }, jq: { type: 'string' }, each: { type: 'boolean' } } as const
const { jc, jq, each } = parseArgs({ options }).values
if (!jc && !jq && !each)
  throw new Error('Name what to measure: npm run bench:pipelines -- --jc SOURCE --jq SOURCE --each')
const results: PipelineResults = {
  ...loadResults<PipelineResults>('pipelines'),
  ...(jc && { tables: tallyTables(scoreTables(join(jc, 'tests/fixtures'))) }),
  ...(jq && { manual: scoreManual(jq) }),
  ...(each && { each: { ...(await measureEach()), machine: MACHINE } }),
}
console.log(JSON.stringify(results, null, 1))
saveResults('pipelines', results)
