import type { Block } from '../../../packages/cli/src/report/document.js'
import { type BudgetSpeed, LOAD, type ServerSpeed } from '../speed/server-speed.js'
import { times, whole } from './figures.js'

export interface ServerResults {
  machine: string
  budgets: BudgetSpeed[]
  servers: ServerSpeed[]
}

export function serverSections({ machine, budgets, servers }: ServerResults): Block[] {
  return [
    { heading: 'What wrapServer costs' },
    {
      text: `An McpServer of SDK 1 answered ${whole(LOAD.calls)} calls, ${LOAD.atOnce} at a time, each with 30 KB of database rows: once unwrapped and once wrapped, in turns. The budget is ${whole(LOAD.maxTokens)} tokens. The last column is the heap after the first and after the last 1,000 calls.`,
    },
    {
      columns: ['settings', 'unwrapped, ms', 'wrapped, ms', 'pack alone, ms', 'added, over pack', 'heap, MB'],
      rows: servers.map(({ name, plain, wrapped, pack, megabytes }) => [
        name,
        ...[plain, wrapped, pack].map((time) => time.toFixed(2)),
        times((wrapped - plain) / pack),
        `${whole(megabytes[0])}, then ${whole(megabytes.at(-1) ?? 0)}`,
      ]),
    },
    { text: 'The time of pack on 30 KB under that budget, over its time without one:' },
    {
      columns: ['result', 'a page', 'an overview'],
      rows: budgets.map(({ name, page, overview }) => [name, times(page), times(overview)]),
    },
    { text: `npm run bench:server; ${machine}.`, aside: true },
  ]
}
