import { isOfServer, type Way } from './carriers.js'
import type { Sum, ToolSum } from './tally.js'

/** A way in that pays, and what to paste to get it. */
export interface Remedy {
  way: Way
  saves: number
  where: string
  paste: string
}

export interface Advice {
  isWorthIt: boolean
  recommendation: string
  remedies: Remedy[]
}

/** Less than this does not pay for another notation. */
export const WORTH_A_CHANGE = 0.05
/** Of all tokens. A way in that saves less is not worth a line. */
const WORTH_A_LINE = 0.01

const HOOK_SETTINGS =
  '{"hooks":{"PostToolUse":[{"matcher":"Bash","hooks":[{"type":"command","command":"toonsmith hook"}]}]}}'
const RUN_INSTRUCTION = 'Run commands with long output as `toonsmith run --fold -- COMMAND`, but never to read files.'

/** What to paste for a tool: its way in depends on the agent, and on whether the tool is an MCP server's. */
function remedyFor({ tool, way }: ToolSum): Omit<Remedy, 'saves'> {
  if (way === 'hook' && tool === 'Bash')
    return { way, where: 'For the shell, in .claude/settings.json', paste: HOOK_SETTINGS }
  if (way === 'hook') return { way, where: 'For the shell, in AGENTS.md', paste: RUN_INSTRUCTION }
  if (isOfServer(tool))
    return { way, where: "For MCP servers, as each server's command", paste: 'toonsmith proxy --fold -- YOUR_SERVER' }
  return { way, where: 'For your own tools, around each handler', paste: 'wrapTool(handler, { fold: true })' }
}

export function advise(total: Sum, files: Sum, tools: ToolSum[]): Advice {
  const groups = new Map<string, Remedy & { today: number }>()
  for (const tool of tools.filter(({ way }) => way !== 'own')) {
    const remedy = remedyFor(tool)
    const { saves = 0, today = 0 } = groups.get(remedy.paste) ?? {}
    groups.set(remedy.paste, { ...remedy, saves: saves + tool.today - tool.after, today: today + tool.today })
  }
  const remedies = [...groups.values()]
    .filter(({ saves, today }) => saves > 0 && saves >= today * WORTH_A_CHANGE && saves >= total.today * WORTH_A_LINE)
    .map(({ today: _, ...remedy }) => remedy)
    .sort((a, b) => b.saves - a.saves)
  const isWorthIt = remedies.length > 0 && total.today - total.after >= total.today * WORTH_A_CHANGE
  const inFiles = Math.round((100 * files.today) / total.today)
  const why = inFiles >= 25 ? ` ${inFiles}% of the tokens are files' contents, which must stay as they are.` : ''
  const recommendation = isWorthIt
    ? 'Worth it. Nothing is cut for this saving.'
    : `Respelling these results is not worth it: it saves under ${100 * WORTH_A_CHANGE}%.${why} Only showing less first could pay, which --max-tokens measures.`
  return { isWorthIt, recommendation, remedies }
}
