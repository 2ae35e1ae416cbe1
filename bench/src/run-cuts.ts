// Times digests of up to 50 MB beside folding, and saves the figures for the report.
import { measureDigestSpeed } from './cuts/measure-digest-speed.js'
import { MACHINE, saveResults } from './results.js'

const speeds = measureDigestSpeed()
saveResults('cuts', { machine: MACHINE, speeds })
console.table(speeds)
