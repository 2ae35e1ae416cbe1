// Times what a server waits for, and saves the figures for the report.
import { MACHINE, saveResults } from './results.js'
import { measureServers } from './speed/server-speed.js'
import { measureFirstCall, measureOverviews, measurePacking } from './speed/waits.js'

if (gc === undefined) throw new Error('Run this with --expose-gc, as npm run bench:server does')
// Processes come first: spawning gets slower as this one grows.
const waits = { firstCall: measureFirstCall(), packing: measurePacking(), overviews: measureOverviews() }
const servers = await measureServers(gc)
for (const table of [...Object.values(waits), servers]) console.table(table)
saveResults('server', { machine: MACHINE, ...waits, servers })
