import type { Block } from '../../../packages/cli/src/report/document.js'
import { percent } from '../../../packages/cli/src/report/savings.js'
import type { Part } from '../cuts/labelled-logs.js'
import type { DigestSpeed } from '../cuts/measure-digest-speed.js'
import { FAILURE_BUDGET, type FailureResult, type FailureSet, measureFailures } from '../cuts/measure-failures.js'
import { LOG_BUDGETS, type LogScore } from '../cuts/measure-real-logs.js'
import type { TraceResults } from '../tokens/measure-traces.js'
import { times, whole } from './figures.js'

export interface CutResults {
  machine: string
  speeds: DigestSpeed[]
}

const SETS: Record<FailureSet, string> = {
  tuning: 'used for tuning',
  'held-out': 'held out',
}

function rowOf(name: string, results: FailureResult[]): string[] {
  const sum = (of: (result: FailureResult) => number): number => results.reduce((total, each) => total + of(each), 0)
  const all = sum(({ failures }) => failures)
  const shown = (count: number): string => `${count} (${percent(count / all)})`
  const passes = results.filter(({ kind }) => kind === 'passing').map(({ digest }) => digest.tokens)
  return [
    name,
    whole(all),
    shown(sum(({ digest }) => digest.failures)),
    shown(sum(({ digest }) => digest.placed)),
    shown(sum(({ ends }) => ends.failures)),
    whole(Math.max(...passes)),
  ]
}

const PARTS: Record<Part, string> = { 'held-out': 'held out', tuning: 'used for tuning', other: 'other projects' }

function realLogs(scores: LogScore[]): Block[] {
  const cell = ({ shown, wanted, complete, missed, logs }: LogScore): string =>
    [shown / wanted, complete / logs, missed / logs].map(percent).join(' / ')
  const rows = Object.entries(PARTS).flatMap(([part, name]) =>
    LOG_BUDGETS.map((budget) => scores.filter((score) => score.part === part && score.maxTokens === budget))
      .filter((cuts) => cuts.length > 0)
      .map((cuts) => [`${cuts[0].logs} ${name}`, whole(cuts[0].maxTokens), ...cuts.map(cell)]),
  )
  return [
    {
      text: 'In these logs of failed CI builds, people marked the reason for the failure. Each cell gives the share of the marked lines that a cut shows, of the logs where it shows them all, and of those where it shows none. No project is in two parts. The held-out part is small, so its figures are rough.',
    },
    { columns: ['logs', 'tokens', 'digest', 'tail', 'grep'], rows },
    {
      text: 'The Travis logs are LogChunks, labelled by hand by Brandt, Panichella, Zaidman and Beller (MSR 2020; github.com/lacinoire/master-thesis). The GitHub Actions logs are LogDx, whose labels a model drafted and its author verified (github.com/eyuansu62/LogDx, CC BY 4.0). A log counts with its first five marked lines. grep is the last lines that match error, fail, fatal, panic or exception, with two lines around each. To repeat this, clone both into a folder and run npm run bench:cuts -- FOLDER.',
      aside: true,
    },
  ]
}

export function cutSections(
  logs: LogScore[] | undefined,
  traces: TraceResults | undefined,
  timings: CutResults | undefined,
): Block[] {
  const sets = Object.entries(SETS).map(([set, name]) => [name, measureFailures(set as FailureSet)] as const)
  const recordings = sets.reduce((sum, [, results]) => sum + results.length, 0)
  return [
    { heading: 'What a cut keeps' },
    ...(logs ? realLogs(logs) : []),
    {
      text: `We also recorded ${recordings} real runs and logs of test runners, compilers, linters and servers (bench/failures), and cut each to ${whole(FAILURE_BUDGET)} tokens. A distinct failure counts as shown if its name and its values are there. The labels are model-labelled, and the two sets share no output format.`,
    },
    {
      columns: [
        'recordings',
        'distinct failures',
        'in the digest',
        'with the place too',
        'in head and tail',
        'tokens of a pass, at most',
      ],
      rows: sets.map(([name, results]) => rowOf(name, results)),
    },
    ...(traces ? [nextStep(traces)] : []),
    ...(timings ? [speed(timings)] : []),
  ]
}

function nextStep({ agents: [{ cut }] }: TraceResults): Block {
  return {
    text: `An agent's next calls use ids and names that it learnt from a result. We take those to be words of three or more characters with a digit, an underscore or an inner capital, first seen in that result and used in the next three calls. In the conversations of agents that call APIs, a budget of ${cut.maxTokens} tokens cuts ${whole(cut.results)} results, and the agent went on to use such words from ${cut.needed} of them. The first page shows all of those words in ${cut.served} (${percent(cut.served / cut.needed)}). The first pages of the cut results cost ${percent(cut.ofTheirPages / cut.ofWholeResults)} of those results as they came. What an overview's rows show was chosen with these conversations in view.`,
  }
}

function speed({ machine, speeds }: CutResults): Block {
  const range = (size: number): string => {
    const ratios = speeds.filter(({ megabytes }) => megabytes === size).map(({ ratio }) => ratio)
    return `${times(Math.min(...ratios))} to ${times(Math.max(...ratios))}`
  }
  return {
    text: `A digest of 50 MB takes ${range(50)} the time of folding the same text, and one of 5 MB ${range(5)} (npm run bench:cuts; ${machine}).`,
    aside: true,
  }
}
