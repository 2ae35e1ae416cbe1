// Times overviews beside writing the same data whole, and saves the figures for the report.
import { measureOverviewSpeed } from './cuts/measure-overview-speed.js'
import { MACHINE, saveResults } from './results.js'

const speeds = measureOverviewSpeed()
saveResults('overviews', { machine: MACHINE, speeds })
console.table(speeds)
