import type { Block } from '../../../packages/cli/src/report/document.js'
import { percent, savingBars, savingCells } from '../../../packages/cli/src/report/savings.js'
import { savingOf } from '../../../packages/cli/src/survey/saving.js'
import { REPOSITORIES, type TraceResults } from '../tokens/measure-traces.js'
import { whole } from './figures.js'

export function traceFinding({ agents }: TraceResults): string {
  const [apis, browse, code] = agents.map((each) => percent(savingOf(each)))
  return `Tool results need ${apis} fewer tokens for agents that call APIs, ${browse} fewer for agents that browse, and ${code} fewer for agents that write code`
}

/** What to use when, and what that saves. */
export function adviceSections({ agents }: TraceResults, denseSaves: number): Block[] {
  const [apis, browse, code] = agents
  return [
    {
      text: `Those are other people's published conversations, with nothing cut. toonsmith pays where tools return records. It hardly pays in a browser or a coding agent: ${percent(code.inFiles / code.today)} of that agent's tokens are files, which must stay as they are.`,
    },
    {
      columns: ['if you have', 'use', 'it saves'],
      rows: [
        ['tools that return records', 'the library or the proxy', percent(savingOf(apis))],
        ['JSON to put in a prompt', 'dense, by --to auto', `${percent(denseSaves)} on compact JSON`],
        ['a browsing agent', 'a budget; respelling is not worth it', percent(savingOf(browse))],
        ['a coding agent', 'a budget for long runs; respelling is not worth it', percent(savingOf(code))],
      ],
    },
    { text: 'For your own figure, run toonsmith compare --conversations on your logs.' },
  ]
}

export function traceSections({ agents }: TraceResults): Block[] {
  const rows = agents.map((each) => ({ ...each, label: `agents that ${each.work}` }))
  const clones = Object.entries(REPOSITORIES).map(
    ([name, { commit }]) =>
      `git clone https://github.com/${name} traces/${name.split('/')[1]} && git -C traces/${name.split('/')[1]} checkout ${commit}`,
  )
  return [
    { heading: "Real agents' conversations" },
    { charts: [savingBars('traces', 'Tokens of tool results. The coloured part is saved.', rows)] },
    {
      columns: ['agents that', 'results', 'today', 'after', 'saves', 'without legends'],
      rows: agents.map((each) => [
        each.work,
        whole(each.results),
        ...savingCells(each),
        percent(savingOf({ ...each, after: each.after - each.legends })),
      ]),
    },
    {
      text: `Each result is replayed through the way in that would have carried it, with folding on. The legend of each result is counted. The sets are ${agents.map(({ work, sets }) => `${sets.join(', ')} (${work})`).join('; ')}. They come from ${Object.entries(
        REPOSITORIES,
      )
        .map(([name, { credit }]) => `${name} (${credit})`)
        .join(', ')}. To reproduce the figures:`,
    },
    { code: [...clones, 'npm run bench:traces -- traces'].join('\n') },
    {
      text: "We measured copies in which home folders, e-mail addresses and phone numbers were replaced, so counts from the clones may differ slightly. tau-bench's tools and customers are simulated. In the browser sets, the agent had already replaced its largest results with a preview.",
      aside: true,
    },
  ]
}
