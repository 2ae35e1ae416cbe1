// Times digests of up to 50 MB beside folding, and overviews beside writing whole. Saves the figures for the report.
import { measureDigestSpeed } from './cuts/measure-digest-speed.js'
import { measureOverviewSpeed } from './cuts/measure-overview-speed.js'
import { MACHINE, saveResults } from './results.js'

const [overviews, speeds] = [measureOverviewSpeed(), measureDigestSpeed()]
saveResults('cuts', { machine: MACHINE, speeds, overviews })
console.table(speeds)
console.table(overviews)
