// Times a wrapped MCP server beside the same one unwrapped, and saves the figures for the report.
import { MACHINE, saveResults } from './results.js'
import { measureBudgets, measureServers } from './speed/server-speed.js'

if (gc === undefined) throw new Error('Run this with --expose-gc, as npm run bench:server does')
const budgets = measureBudgets()
console.table(budgets)
const servers = await measureServers(gc)
console.table(servers)
saveResults('server', { machine: MACHINE, budgets, servers })
