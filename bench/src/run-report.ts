// Rebuilds the page in docs/, and the full report in bench/out. With --corpus, reports on that folder's tokens instead, into --out.

import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { type Chart, standaloneSvg } from '../../packages/cli/src/report/chart.js'
import { type Block, toHtml, toMarkdown } from '../../packages/cli/src/report/document.js'
import { loadCorpus } from './corpus/load-corpus.js'
import { loadServers } from './corpus/server-calls.js'
import { loadShell } from './corpus/shell-commands.js'
import type { LogScore } from './cuts/measure-real-logs.js'
import { markSittings } from './exam/sittings.js'
import { inRoot } from './locations.js'
import { accuracySections } from './report/accuracy-sections.js'
import type { CutResults } from './report/cut-sections.js'
import { cutSections } from './report/cut-sections.js'
import { details, withoutDetails } from './report/details.js'
import { nameSections } from './report/name-sections.js'
import { type PipelineResults, pipelineSections } from './report/pipeline-sections.js'
import { questionSections } from './report/question-sections.js'
import { scaleSections } from './report/scale-sections.js'
import { type ServerResults, serverSections } from './report/server-sections.js'
import { speedSections } from './report/speed-sections.js'
import { textSections } from './report/text-sections.js'
import { sourceSections, tokenFinding, tokenSections, trackerSections } from './report/token-sections.js'
import { traceFinding, traceSections } from './report/trace-sections.js'
import { type TrialResults, trialSections } from './report/trial-sections.js'
import { workSections } from './report/work-sections.js'
import { loadResults, saveResults } from './results.js'
import type { ScaleResults } from './scale/measure-scale.js'
import { measureSpeed, type SpeedResults } from './speed/measure-speed.js'
import { measureQuestions } from './tokens/measure-questions.js'
import { measureText } from './tokens/measure-text.js'
import { loadTokenizers, measureTokens } from './tokens/measure-tokens.js'
import type { TraceResults } from './tokens/measure-traces.js'
import { measureServer, measureShell } from './tokens/measure-work.js'

const options = { corpus: { type: 'string' }, out: { type: 'string' }, 'keep-timings': { type: 'boolean' } } as const
const {
  corpus: folder,
  out = inRoot(folder ? 'bench/out' : 'docs'),
  'keep-timings': keepTimings,
} = parseArgs({ options }).values
const corpus = loadCorpus(folder)
if (corpus.length === 0) throw new Error(`${folder} holds no readable document`)

async function timingSections(): Promise<Block[]> {
  if (!keepTimings) saveResults('speed', await measureSpeed(corpus))
  const [speed, scale] = [loadResults<SpeedResults>('speed'), loadResults<ScaleResults>('scale')]
  const server = loadResults<ServerResults>('server')
  return [
    ...(speed ? speedSections(speed) : []),
    ...(server ? serverSections(server) : []),
    ...pipelineSections(loadResults<PipelineResults>('pipelines') ?? {}),
    ...(scale ? scaleSections(scale) : []),
  ]
}

const timings = folder ? [] : await timingSections()
const tokens = measureTokens(corpus, await loadTokenizers())
const method: Block = {
  text: 'npm run bench rebuilds this page, with no network beyond the install. It also writes the full report, bench/out/benchmarks.html, which has every document and its source, more charts, tool definitions and pathological inputs. The figures of real agents are the saved ones. Token counts are the same on every machine.',
  aside: true,
}
const [servers, commands] = [loadServers(), loadShell()]
const work = folder
  ? undefined
  : {
      servers: servers.map(measureServer),
      shell: measureShell('shell', commands, false),
      wholeShell: measureShell('shell', commands, true),
      credits: servers.map(({ credit }) => credit),
    }
const traces = folder ? undefined : loadResults<TraceResults>('traces')
const trial = loadResults<TrialResults>('trial')
const blocks = [
  ...(traces ? [...traceSections(traces), { heading: tokenFinding(tokens) }] : []),
  ...tokenSections(tokens),
  ...(folder
    ? []
    : [
        ...nameSections(corpus),
        ...textSections(measureText(commands)),
        ...cutSections(loadResults<LogScore[]>('logs'), traces, loadResults<CutResults>('cuts')),
        ...accuracySections(markSittings()),
        ...(trial ? trialSections(trial) : []),
        ...details(...questionSections(await measureQuestions()), ...trackerSections(tokens)),
      ]),
  ...details(...(work ? workSections(work) : [])),
  ...timings,
  ...details(...sourceSections(tokens)),
  method,
]
const report = { title: traces ? traceFinding(traces) : tokenFinding(tokens), blocks }

function saveChart(chart: Chart): string {
  writeFileSync(
    join(out, 'charts', `${chart.name}.svg`),
    standaloneSvg(chart, chart.name.startsWith('speed') ? 420 : 640),
  )
  return `charts/${chart.name}.svg`
}

mkdirSync(join(out, 'charts'), { recursive: true })
const full = join(folder ? out : inRoot('bench/out'), 'benchmarks.html')
mkdirSync(dirname(full), { recursive: true })
writeFileSync(full, toHtml(report))
writeFileSync(
  join(out, 'benchmarks.md'),
  toMarkdown({ ...report, blocks: folder ? blocks : withoutDetails(blocks) }, saveChart),
)
console.log(`${report.title}\nSee ${full}`)
