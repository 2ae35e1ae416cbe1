import { shareOfBill } from '../../../packages/cli/src/report/bill-sections.js'
import type { Block } from '../../../packages/cli/src/report/document.js'
import { percent, savingBars } from '../../../packages/cli/src/report/savings.js'
import { savingOf } from '../../../packages/cli/src/survey/saving.js'
import { REPOSITORIES, type TraceResults } from '../tokens/measure-traces.js'
import { whole } from './figures.js'

export function traceFinding({ agents }: TraceResults): string {
  const [apis, browse, code] = agents.map((each) => percent(savingOf(each)))
  return `Tool results need ${apis} fewer tokens for agents that call APIs, ${browse} fewer for agents that browse, and ${code} fewer for agents that write code`
}

export function billFinding({ agents }: TraceResults): string {
  const [apis, browse, code] = agents.map(({ bill }) => shareOfBill(savingOf(bill)))
  return `Their whole bills are ${apis}, ${browse} and ${code} lower`
}

export function traceSections(results: TraceResults): Block[] {
  const { agents } = results
  const rows = agents.map((each) => ({ ...each, label: `agents that ${each.work}` }))
  const code = agents[2]
  const clones = Object.entries(REPOSITORIES).map(
    ([name, { commit }]) =>
      `git clone https://github.com/${name} traces/${name.split('/')[1]} && git -C traces/${name.split('/')[1]} checkout ${commit}`,
  )
  return [
    {
      text: `${billFinding(results)}. Those are other people's published conversations, replayed with folding on, with legends, and with nothing cut. Respelling pays where tools return records. ${percent(code.inFiles / code.today)} of the coding agent's tokens are files, which must stay as they are. For your own figure, run toonsmith compare --conversations.`,
    },
    { charts: [savingBars('traces', 'Tokens of tool results. The coloured part is saved.', rows)] },
    {
      columns: [
        'agents that',
        'results',
        'respelling saves of results',
        'of the bill',
        'worth it',
        'best budget',
        'which saves of the bill',
      ],
      rows: agents.map(({ cut, bill, ...each }) => [
        each.work,
        whole(each.results),
        percent(savingOf(each)),
        shareOfBill(savingOf(bill)),
        each.isWorthIt ? 'yes' : 'no',
        cut.best === null ? 'none' : whole(cut.best),
        cut.best === null ? '' : shareOfBill(1 - Math.min(...cut.budgets.map((budget) => budget.bill)) / bill.today),
      ]),
    },
    {
      text: `The bill is from the usage that the logs record; tau-bench has none, so its part is estimated from the text. The sets are ${agents.map(({ work, sets }) => `${sets.join(', ')} (${work})`).join('; ')}, from ${Object.entries(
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
