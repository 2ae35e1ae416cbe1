import type { Block, Cell } from '../../../packages/cli/src/report/document.js'
import { percent, savingCells } from '../../../packages/cli/src/report/savings.js'
import type { BeforeAndAfter } from '../../../packages/core/src/calls/log-entry.js'
import type { WorkKind, WorkTokens } from '../tokens/measure-work.js'
import { whole } from './figures.js'

const KINDS: Record<WorkKind, string> = {
  definitions: 'definitions',
  data: 'JSON and other data',
  text: 'text',
  file: 'files and diffs',
}

export interface Work {
  servers: WorkTokens[]
  shell: WorkTokens
  /** As if the output of failed commands could be replaced too. */
  wholeShell: WorkTokens
  credits: string[]
}

function total(parts: WorkTokens[], only?: WorkKind): BeforeAndAfter {
  const all = parts.flatMap(({ kinds }) => (only ? [kinds[only]] : Object.values(kinds)))
  return {
    before: all.reduce((sum, { before }) => sum + before, 0),
    after: all.reduce((sum, { after }) => sum + after, 0),
  }
}

const row = (name: string, { before, after }: BeforeAndAfter): Cell[] => [
  name,
  ...savingCells({ today: before, after }),
]

export function workSections({ servers, shell, wholeShell, credits }: Work): Block[] {
  const byKind = (label: string, parts: WorkTokens[]): ReturnType<typeof row>[] => [
    ...(Object.keys(KINDS) as WorkKind[])
      .filter((kind) => total(parts, kind).before > 0)
      .map((kind) => row(`${label}: ${KINDS[kind]}`, total(parts, kind))),
    row(`${label}: all`, total(parts)),
  ]
  const calls = servers.reduce((sum, server) => sum + server.calls, 0)
  const describing = servers.reduce((sum, server) => sum + server.describing, 0)
  const { before, after } = total(servers)
  return [
    { heading: 'Our own recordings' },
    {
      text: "We chose and recorded these calls ourselves, so they flatter us: a real coding agent's shell saves far less. They are a check against regressions, and the only figures here for tool definitions.",
    },
    {
      text: `${calls} recorded calls to ${servers.length} real MCP servers go through the rules of proxy --fold --brief-tools, and ${shell.calls} shell commands through those of the hook. Nothing is cut, and legends and our added tool are counted. Definitions are names, descriptions and input schemas, counted once, although a client sends them on every turn. Results are their text, without the copy in structuredContent.`,
    },
    {
      columns: ['tokens', 'today', 'after', 'saves'],
      rows: [...byKind('servers', servers), ...byKind('shell', [shell])],
    },
    {
      text: `One toonsmith_describe for each tool that was used would add ${whole(describing)} tokens, and leave a saving of ${percent(1 - (after + describing) / before)}. Commands that failed count as they are, since Claude Code's hook cannot replace their output; with them rewritten too, the shell saves ${percent(1 - total([wholeShell]).after / total([wholeShell]).before)}.`,
    },
    {
      columns: ['server', 'today', 'after', 'saves'],
      rows: servers.flatMap((server) => {
        const [all, { definitions }] = [total([server]), server.kinds]
        return [
          row(`${server.name}: definitions`, definitions),
          row(`${server.name}: results`, {
            before: all.before - definitions.before,
            after: all.after - definitions.after,
          }),
        ]
      }),
    },
    {
      text: `The calls and their results are in bench/recordings/servers.json. Servers: ${credits.join('; ')}.`,
      aside: true,
    },
  ]
}
