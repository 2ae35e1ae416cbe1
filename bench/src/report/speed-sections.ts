import type { Block } from '../../../packages/cli/src/report/document.js'
import type { CodecSpeed, Times } from '../speed/codec-speed.js'
import type { SpeedResults } from '../speed/measure-speed.js'
import { details } from './details.js'
import { dotPlot } from './dot-plot.js'
import { times, whole } from './figures.js'
import { sparkline } from './line-charts.js'

const PEERS = ['Miller', 'jq']
const DIRECTIONS = ['decode', 'encode'] as const

export function speedFinding([{ decode, encode }]: CodecSpeed[]): string {
  return `On real tool results, it decodes TOON ${times(decode.reference / decode.toon)} and encodes it ${times(encode.reference / encode.toon)} as fast as the reference package`
}

export function speedSections({
  machine,
  codec,
  folding,
  startUp,
  counting,
  streams,
  bundles,
  importMs,
  peak,
  pack,
  proxy,
}: SpeedResults): Block[] {
  const speedUps = (direction: 'decode' | 'encode', who: keyof Times): number[] =>
    codec.map((each) => each[direction].reference / each[direction][who])
  const most = Math.max(
    ...DIRECTIONS.flatMap((direction) => [...speedUps(direction, 'toon'), ...speedUps(direction, 'json')]),
  )
  return [
    { heading: 'Speed' },
    {
      text: `${speedFinding(codec)}, @toon-format/toon 4.4.0. The other workloads in the charts are generated.`,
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
    ...details(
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
        text: `Tokens are counted ${times(counting.reference / counting.ours)} as fast as by gpt-tokenizer, once both are warm. Ten times as many unbroken Chinese characters take ${times(counting.unbroken.long / counting.unbroken.short)} the time. Fitting 10 MB into 2,000 tokens takes ${times(pack.fit / Math.min(pack.toon, pack.dense))} the time of encoding it once. The proxy adds ${(proxy.proxied - proxy.direct).toFixed(1)} ms to a result of 20 KB, and after 1,000 calls holds ${times(proxy.megabytes[0] / proxy.idleMegabytes)} the memory of an idle Node.`,
      },
    ),
    {
      columns: [
        `a whole command's time, as a multiple of an empty Node's (${whole(startUp.node)} ms)`,
        'on the Node release that built it',
        'without its code cache, as on any other',
      ],
      rows: startUp.commands.map(({ name, cached, uncached }) => [
        name,
        times(cached / startUp.node),
        times(uncached / startUp.node),
      ]),
    },
    {
      columns: [
        `${whole(streams.megabytes)} MB of records`,
        'toonsmith, seconds',
        ...PEERS.map((peer) => `times as fast as ${peer}`),
      ],
      rows: Object.entries({ 'JSONL to CSV': streams.toCsv, 'CSV to JSONL': streams.toJsonl }).map(
        ([name, seconds]) => [
          name,
          seconds.toonsmith.toFixed(1),
          ...PEERS.map((peer) => (peer in seconds ? times(seconds[peer] / seconds.toonsmith) : '-')),
        ],
      ),
    },
    {
      columns: ['a minified browser bundle of', 'KB', 'gzipped'],
      rows: bundles.map(({ name, bytes, gzipped }) => [name, whole(bytes / 1000), whole(gzipped / 1000)]),
    },
    ...details({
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
    }),
    {
      text: `Method: npm run bench:speed. Contestants take turns in one process, for nine rounds after two of warm-up, and the median counts. Strings are flattened inside the timing. Processes start without NODE_EXTRA_CA_CERTS, which would slow the yardstick. Miller and jq are run where they are on the PATH; jq has no CSV reader, and Miller guesses a type for each cell, where we read the file twice to give each column one. Ratios move by 10 to 30% between runs, and absolute speeds by more. ${machine}.`,
      aside: true,
    },
  ]
}
