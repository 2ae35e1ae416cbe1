import { appendFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeAs } from 'toonsmith/formats'
import { type Ran, REPORT_PEAK, runNode, runTimed } from '../child-process.js'
import { COMMAND, inRoot } from '../locations.js'
import { MACHINE } from '../results.js'
import { tableRows } from '../speed/workloads.js'
import { inTemporaryFolder } from '../temporary-folder.js'
import { SHAPES, type Timing } from './pathological-shapes.js'

type Cost = Pick<Ran, 'seconds' | 'peakMegabytes'>

export interface ScaleResults {
  machine: string
  /** At a tenth of the size, and at the full size. */
  streams: { step: string; runs: (Cost & { megabytes: number })[] }[]
  shapes: { shape: string; runs: { peakMegabytes: number; timings: Record<string, Timing> }[] }[]
  refusals: (Cost & { limit: string; code: string })[]
}

/** Each step reads what an earlier one wrote. The last must give back the first file, byte for byte. */
const STEPS = [
  ['rows.jsonl', 'rows.dense'],
  ['rows.dense', 'rows.json'],
  ['rows.json', 'rows.toon', 'through a pipe'],
  ['rows.toon', 'rows.csv'],
  ['rows.csv', 'again.jsonl'],
]

function streamThrough(folder: string, megabytes: number): (Cost & { megabytes: number })[] {
  const block = writeAs('jsonl', tableRows(50_000))
  const first = join(folder, STEPS[0][0])
  writeFileSync(first, '')
  while (statSync(first).size < megabytes * 2 ** 20) appendFileSync(first, block)
  const runs = STEPS.map(([from, to, piped]) => {
    const args = [REPORT_PEAK, COMMAND, '-o', to, '--force', ...(to.endsWith('.json') ? ['--indent', '0'] : [])]
    const ran = piped
      ? runTimed('sh', ['-c', `cat ${from} | "$@"`, 'sh', process.execPath, ...args], { cwd: folder })
      : runNode([...args, from], { cwd: folder })
    const { size } = statSync(join(folder, from))
    if (from !== STEPS[0][0]) rmSync(join(folder, from))
    return { seconds: ran.seconds, peakMegabytes: ran.peakMegabytes, megabytes: size / 2 ** 20 }
  })
  if (runTimed('cmp', [STEPS[0][0], 'again.jsonl'], { cwd: folder }).status !== 0)
    throw new Error('The streamed rows came back changed')
  return runs
}

const PAST_LIMITS: Record<string, [name: string, text: () => string]> = {
  'depth, JSON': ['a.json', () => '['.repeat(1e6)],
  'depth, dense': ['a.dense', () => `~dense\n${'['.repeat(3e6)}\n~end`],
  'depth, XML': ['a.xml', () => '<a>'.repeat(1e6)],
  'depth, YAML': ['a.yaml', () => '['.repeat(1e6)],
  'expansion, dense': [
    'a.dense',
    () => `~dense\n[200000]{a,b=[${'{},'.repeat(9999)}{}]}:\n${'1\n'.repeat(200_000)}~end`,
  ],
  'expansion, YAML': [
    'a.yaml',
    () => `a0: &a0 [x]\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n},*a${n}]`).join('\n')}`,
  ],
  'expansion, XML': ['a.xml', () => `<!DOCTYPE a [<!ENTITY e "${'x'.repeat(1e5)}">]><a>${'&e;'.repeat(1e5)}</a>`],
  'whole input': ['a.json', () => `{"a":[${'1,'.repeat(4e7)}1]}`],
  'whole input, YAML': ['a.yaml', () => '- 1\n'.repeat(3e6)],
  'one streamed record': ['a.jsonl', () => `{"a":"${'x'.repeat(2e8)}"}`],
}

function refusals(folder: string): ScaleResults['refusals'] {
  return Object.entries(PAST_LIMITS).map(([limit, [name, text]]) => {
    writeFileSync(join(folder, name), text())
    const args = ['--max-old-space-size=512', REPORT_PEAK, COMMAND, name, '--error-format', 'json']
    const { seconds, peakMegabytes, status, stdout } = runTimed(process.execPath, args, { cwd: folder })
    return {
      limit,
      seconds,
      peakMegabytes,
      code: status === 1 ? JSON.parse(stdout).error.code : `no refusal (status ${status})`,
    }
  })
}

export function measureScale(megabytes: number): Promise<ScaleResults> {
  return inTemporaryFolder((folder) => {
    const refused = refusals(folder)
    const shapes = Object.keys(SHAPES).map((shape) => {
      console.error(`Measuring ${shape}`)
      const runs = ['1', '10'].map((scale) =>
        runNode([REPORT_PEAK, inRoot('bench/dist/run-one-shape.js'), shape, scale]),
      )
      return { shape, runs: runs.map(({ peakMegabytes, stdout }) => ({ peakMegabytes, timings: JSON.parse(stdout) })) }
    })
    console.error(`Streaming ${megabytes} MB`)
    const sizes = [megabytes / 10, megabytes].map((size) => streamThrough(folder, size))
    const kind = (name: string): string => name.split('.')[1]
    const streams = STEPS.map(([from, to, piped], at) => ({
      step: `${kind(from)} to ${kind(to)}${piped ? `, ${piped}` : ''}`,
      runs: sizes.map((runs) => runs[at]),
    }))
    return { machine: MACHINE, streams, shapes, refusals: refused }
  })
}
