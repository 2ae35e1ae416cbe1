import type { Block } from '../../../packages/cli/src/report/document.js'
import { LOAD, type ServerSpeed } from '../speed/server-speed.js'
import type { FirstCall, Wait } from '../speed/waits.js'
import { details } from './details.js'
import { times, whole } from './figures.js'

export interface ServerResults {
  machine: string
  firstCall: FirstCall
  packing: Wait[]
  overviews: Wait[]
  servers: ServerSpeed[]
}

export function serverSections({ machine, firstCall, packing, overviews, servers }: ServerResults): Block[] {
  const cell = ({ asValue, asText }: Wait): string => `${times(asValue)} / ${times(asText)}`
  const [whole30, cut30] = servers.map(({ plain, wrapped }) => (wrapped - plain).toFixed(1))
  return [
    { heading: 'What a server waits for' },
    {
      text: `wrapServer adds ${whole30} ms to a call that returns 30 KB of rows, and ${cut30} ms if it cuts them. In a new process, loading it and its first answer add ${times(firstCall.clock)} the time of an empty Node, or ${times(firstCall.processor)} in processor time. Each cell below is for data that comes as a value, and as JSON text.`,
    },
    {
      columns: ['real records', 'pack on 55 KB, over one count of its JSON', 'an overview of 4 MB, over JSON.parse'],
      rows: packing.map((each, at) => [each.name, cell(each), cell(overviews[at])]),
    },
    ...details(
      {
        text: `An McpServer answered ${whole(LOAD.calls)} calls, ${LOAD.atOnce} at a time. The budget is ${whole(LOAD.maxTokens)} tokens. The heap is that after the first and after the last 1,000 calls.`,
      },
      {
        columns: ['settings', 'unwrapped, ms', 'wrapped, ms', 'pack alone, ms', 'heap, MB'],
        rows: servers.map(({ name, plain, wrapped, pack, megabytes }) => [
          name,
          ...[plain, wrapped, pack].map((time) => time.toFixed(2)),
          `${whole(megabytes[0])}, then ${whole(megabytes.at(-1) ?? 0)}`,
        ]),
      },
    ),
    { text: `Method: npm run bench:server. Records are repeated where there are too few. ${machine}.`, aside: true },
  ]
}
