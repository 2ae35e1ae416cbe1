import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { runNode } from '../child-process.js'
import { COMMAND } from '../locations.js'

interface TraceSet {
  /** A folder of this name may stand in for the clone, with the same files in it. */
  name: string
  repository: keyof typeof REPOSITORIES
  /** In the clone. */
  path: string
  /** If the path is a folder with one for each task: the file in each. */
  ofEachTask?: string
}

export const REPOSITORIES = {
  'kunchenguid/axi': { commit: '29cb5f14caa7fd5d16a75119ae0fd8aeed08b6dd', credit: 'MIT, Kun Chen' },
  'sierra-research/tau-bench': { commit: '59a200c6d575d595120f1cb70fea53cef0632f6b', credit: 'MIT, Sierra' },
  'badlogic/pi-mono': { commit: '83378aad7e74a0e2bb8f37c007a9685fb4609d8a', credit: 'MIT, Mario Zechner' },
}

const ofAxi = (name: string, path: string): TraceSet => ({
  name,
  repository: 'kunchenguid/axi',
  path,
  ofEachTask: 'run1/agent_output.txt',
})

/** Real agents' tool calls, as others have published them. None of the files is in this repository. */
const AGENTS: Record<string, TraceSet[]> = {
  'call APIs': [
    ofAxi('github-mcp', 'bench-github/published-results/mcp-no-toolsearch'),
    ofAxi('github-cli', 'bench-github/published-results/cli'),
    { name: 'tau-bench', repository: 'sierra-research/tau-bench', path: 'historical_trajectories/gpt-4o-airline.json' },
  ],
  browse: [
    ofAxi('chrome-devtools', 'bench-browser/published-results/chrome-devtools-mcp'),
    ofAxi('agent-browser', 'bench-browser/published-results/agent-browser'),
  ],
  'write code': [
    { name: 'pi', repository: 'badlogic/pi-mono', path: 'packages/coding-agent/test/fixtures/large-session.jsonl' },
  ],
}

/** What we take from `compare --conversations --json`. */
interface Survey {
  total: { conversations: number; results: number; today: number; after: number; legends: number }
  bill: { today: number; after: number; requests: number; estimatedRequests: number }
  isWorthIt: boolean
  kinds: { file: { today: number } }
  cut: Record<
    'maxTokens' | 'results' | 'firstPages' | 'ofWholeResults' | 'ofTheirPages' | 'needed' | 'served',
    number
  > & { best: number | null; budgets: { bill: number }[] }
}

export interface TraceResults {
  agents: ({ work: string; sets: string[]; inFiles: number } & Survey['total'] &
    Pick<Survey, 'cut' | 'bill' | 'isWorthIt'>)[]
}

const BUDGET = 500

function filesOf({ name, repository, path, ofEachTask }: TraceSet, folder: string): string[] {
  const inClone = join(folder, repository.split('/')[1], path)
  if (existsSync(inClone))
    return ofEachTask
      ? readdirSync(inClone)
          .map((task) => join(inClone, task, ofEachTask))
          .filter(existsSync)
      : [inClone]
  if (existsSync(join(folder, name))) return [join(folder, name)]
  throw new Error(`${inClone} is missing. Clone ${repository} into ${folder}, at ${REPOSITORIES[repository].commit}.`)
}

/** @param folder Holds a clone of each repository. */
export function measureTraces(folder: string): TraceResults {
  const agents = Object.entries(AGENTS).map(([work, sets]) => {
    const files = sets.flatMap((set) => filesOf(set, folder))
    const { stdout } = runNode([
      COMMAND,
      'compare',
      '--conversations',
      '--json',
      '--fold',
      '--max-tokens',
      `${BUDGET}`,
      ...files,
    ])
    const { total, kinds, cut, bill, isWorthIt }: Survey = JSON.parse(`${stdout}`)
    const { conversations, results, today, after, legends } = total
    return {
      work,
      sets: sets.map(({ name }) => name),
      conversations,
      results,
      today,
      after,
      legends,
      inFiles: kinds.file.today,
      cut,
      bill,
      isWorthIt,
    }
  })
  return { agents }
}
