import type { Block } from '../../../packages/cli/src/report/document.js'
import type { ScaleResults } from '../scale/measure-scale.js'
import { median } from '../statistics.js'
import { details } from './details.js'
import { times, whole } from './figures.js'

/** Below this, a timing is mostly noise. */
const NOTICEABLE_MS = 20

export function scaleSections({ machine, streams, shapes, refusals }: ScaleResults): Block[] {
  const shapeRows = shapes.map(({ shape, runs: [small, large] }) => {
    const growth = Object.entries(large.timings)
      .filter(([name, { ms }]) => name in small.timings && ms >= NOTICEABLE_MS)
      .map(([name, { ms, size }]) => ({ name, ratio: ms / size / (small.timings[name].ms / small.timings[name].size) }))
      .sort((a, b) => b.ratio - a.ratio)
    const refused = Object.keys(small.timings).filter((name) => !(name in large.timings))
    const worst =
      growth.length > 0
        ? [times(median(growth.map(({ ratio }) => ratio))), times(growth[0].ratio), growth[0].name]
        : ['', '', '']
    return [shape, ...worst, `${whole(small.peakMegabytes)} to ${whole(large.peakMegabytes)}`, refused.join(', ')]
  })
  return [
    { heading: 'Size' },
    {
      text: `The command streams ${whole(streams[0].runs[1].megabytes)} MB of records through five formats and back, byte for byte, in at most ${whole(Math.max(...streams.map(({ runs }) => runs[1].peakMegabytes)))} MB of memory.`,
    },
    ...details(
      {
        columns: ['step', 'MB read', 'seconds', 'peak MB', 'seconds at a tenth of the size', 'peak MB'],
        rows: streams.map(({ step, runs: [tenth, full] }) => [
          step,
          whole(full.megabytes),
          full.seconds.toFixed(1),
          whole(full.peakMegabytes),
          tenth.seconds.toFixed(1),
          whole(tenth.peakMegabytes),
        ]),
      },
      { heading: 'Pathological shapes' },
      {
        text: 'Each shape goes through every writer and reader, detection, pack and compare, at a tenth of its size and at full size. The table gives the growth of time per character of input and output: 1× is linear and 10× quadratic. A small run is the best of many and a large one often a single run, so garbage collection inflates the worst case. A value that fits its budget whole at the small size needs no search, which inflates that of pack. Memory is the peak of the process that does all of it.',
      },
      { columns: ['shape', 'median growth', 'worst growth', 'in', 'peak MB', 'refused at full size'], rows: shapeRows },
      { heading: 'Past the limits, under a 512 MB heap' },
      {
        columns: ['limit', 'error', 'seconds', 'peak MB'],
        rows: refusals.map(({ limit, code, seconds, peakMegabytes }) => [
          limit,
          code,
          seconds.toFixed(2),
          whole(peakMegabytes),
        ]),
      },
    ),
    {
      text: `Method: npm run bench:scale, which takes about ten minutes and 5 GB of disk. ${machine}.`,
      aside: true,
    },
  ]
}
