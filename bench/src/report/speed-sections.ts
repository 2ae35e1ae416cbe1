import type { Block } from '../../../packages/cli/src/report/document.js'
import { dotPlot } from '../../../packages/cli/src/report/dot-plot.js'
import type { Times } from '../speed/codec-speed.js'
import type { SpeedResults } from '../speed/measure-speed.js'
import { geometricMean } from '../statistics.js'
import { TARGET_COLUMNS, target, times, whole } from './figures.js'
import { sparkline } from './line-charts.js'

const DIRECTIONS = ['decode', 'encode'] as const

export function speedSections({
  machine,
  codec,
  folding,
  startUp,
  gzippedBytes,
  importMs,
  peak,
  pack,
  proxy,
}: SpeedResults): Block[] {
  const speedUps = (direction: 'decode' | 'encode', who: keyof Times): number[] =>
    codec.map((each) => each[direction].reference / each[direction][who])
  const mean = (direction: 'decode' | 'encode', who: keyof Times): number => geometricMean(speedUps(direction, who))
  const most = Math.max(
    ...DIRECTIONS.flatMap((direction) => [...speedUps(direction, 'toon'), ...speedUps(direction, 'json')]),
  )
  const ofJson = (direction: 'decode' | 'encode'): string => times(mean(direction, 'json') / mean(direction, 'toon'))
  return [
    { heading: 'Speed' },
    {
      text: `As geometric means, toonsmith decodes TOON ${times(mean('decode', 'toon'))} and encodes it ${times(mean('encode', 'toon'))} as fast as @toon-format/toon 4.4.0. That is ${ofJson('decode')} the time of JSON.parse and ${ofJson('encode')} the time of JSON.stringify on the same data.`,
    },
    {
      charts: DIRECTIONS.map((direction) =>
        dotPlot({
          name: `speed-${direction}`,
          caption: `Times as fast as the reference at ${direction.replace(/e$/, 'ing')} TOON (log scale)`,
          rows: codec.map(({ name }, at) => ({
            label: name,
            value: speedUps(direction, 'toon')[at],
            other: speedUps(direction, 'json')[at],
            ours: true,
          })),
          ...{ baseline: 'reference', other: 'native JSON', log: true, most, print: times },
        }),
      ),
    },
    {
      columns: [
        'times as fast as the reference',
        'KB of JSON',
        ...DIRECTIONS.flatMap((direction) => [`${direction} TOON`, 'dense', 'native JSON']),
      ],
      rows: codec.map(({ name, bytes }, at) => [
        name,
        whole(bytes / 1000),
        ...DIRECTIONS.flatMap((direction) =>
          (['toon', 'dense', 'json'] as const).map((who) => times(speedUps(direction, who)[at])),
        ),
      ]),
    },
    {
      text: `Logs are folded at ${whole(folding.fold)} MB/s, which is ${times(folding.fold / folding.split)} the speed of splitting them into lines and words, and unfolded at ${whole(folding.unfold)} MB/s.`,
    },
    {
      columns: TARGET_COLUMNS,
      rows: [
        target('Decoding TOON, over the reference', mean('decode', 'toon'), 'at least', 8),
        target('Encoding TOON, over the reference', mean('encode', 'toon'), 'at least', 5),
        target(
          'The slowest workload, either way',
          Math.min(...DIRECTIONS.flatMap((direction) => speedUps(direction, 'toon'))),
          'at least',
          2,
        ),
        target('Decoding dense, over the reference on TOON', mean('decode', 'dense'), 'at least', 4),
        target('Encoding dense, over the reference on TOON', mean('encode', 'dense'), 'at least', 1),
        target(
          `A small file to TOON, over node -e 0 (${whole(startUp.node)} ms)`,
          startUp.toToon / startUp.node,
          'at most',
          1.7,
        ),
        target('A small file from TOON, over node -e 0', startUp.toJson / startUp.node, 'at most', 1.7),
        target('The codec entry, minified and gzipped', gzippedBytes / 1000, 'at most', 60, ' KB'),
        target(
          'Fitting 10 MB into 2,000 tokens, over encoding it once',
          pack.fit / Math.min(pack.toon, pack.dense),
          'at most',
          3,
        ),
        target(
          'What the proxy adds to a 20 KB result, over counting it once',
          (proxy.proxied - proxy.direct) / proxy.counting,
          'at most',
          6,
        ),
      ],
    },
    {
      columns: ['', 'toonsmith', 'reference', 'native JSON'],
      rows: [
        ['Importing the codec, ms', whole(importMs.ours), whole(importMs.reference), ''],
        ['Peak memory for 50,000 rows there and back, MB', whole(peak.ours), whole(peak.reference), whole(peak.json)],
        [
          "The proxy's memory from 1,000 to 10,000 calls, MB",
          {
            text: `${whole(proxy.megabytes[0])} to ${whole(proxy.megabytes.at(-1) ?? 0)}`,
            graphic: sparkline(proxy.megabytes),
          },
          '',
          '',
        ],
      ],
    },
    {
      text: `Method: npm run bench:speed. The results are the real documents of that size; the other workloads are generated, and the long strings mix escapes with Chinese. Contestants take turns in one process, for nine rounds after two of warm-up, and the median counts. Strings are flattened inside the timing. Processes start without NODE_EXTRA_CA_CERTS, which would slow the yardstick. Ratios move by 10 to 20% between runs. ${machine}.`,
      aside: true,
    },
  ]
}
