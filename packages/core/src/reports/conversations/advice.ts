import { commandLine } from '../../errors/command-line.js'
import { someTool } from '../../settings/config.js'
import { isOfServer, type Way } from './carriers.js'
import type { Deployment } from './replay.js'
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
const WORTH_A_CHANGE = 0.05
const LEAST_OF_BILL = 0.01

type Saving = Pick<Sum, 'today' | 'after'>

/** What to paste for a tool: its way in depends on the agent, and on whether the tool is an MCP server's. */
function remedyFor({ tool, way }: ToolSum, { flags = {}, config = {}, tokenizer }: Deployment): Omit<Remedy, 'saves'> {
  const { reader, names, fold, omit } = flags
  const common = { reader, names, tokenizer }
  if (way === 'hook' && tool === 'Bash') {
    const hooks = [{ type: 'command', command: commandLine(['hook', { fold: fold && undefined }, common]) }]
    return {
      way,
      where: 'For the shell, in .claude/settings.json',
      paste: JSON.stringify({ hooks: { PostToolUse: [{ matcher: 'Bash', hooks }] } }),
    }
  }
  if (way === 'hook') {
    const paste = `Run commands with long output as \`${commandLine(['run', { fold: fold !== false || undefined }, common, '--', 'COMMAND'])}\`, but never to read files.`
    return { way, where: 'For the shell, in AGENTS.md', paste }
  }
  if (isOfServer(tool)) {
    const paste = commandLine([
      'proxy',
      { config: flags.config, omit: omit?.join() || undefined, fold: fold || undefined },
      common,
      '--',
      'YOUR_SERVER',
    ])
    return { way, where: "For MCP servers, as each server's command", paste }
  }
  const tools = Object.keys(config.tools ?? {}).length > 0 ? config.tools : undefined
  const options = JSON.stringify({
    ...config.defaults,
    tools,
    tokenizer: typeof tokenizer === 'string' ? tokenizer : undefined,
  })
  return {
    way,
    where: 'For your own tools, with this or with wrapTools',
    paste: `wrapServer(server${options === '{}' ? '' : `, ${options}`})`,
  }
}

export const isWorthIt = ({ today, after }: Saving, share = WORTH_A_CHANGE): boolean => today - after >= today * share

/** The remedies add up to the total. */
export function advise(total: Sum, bill: Saving, files: Sum, tools: ToolSum[], deployment: Deployment): Advice {
  const groups = new Map<string, Remedy>()
  for (const tool of tools.filter(({ way }) => way !== 'own')) {
    const remedy = remedyFor(tool, deployment)
    groups.set(remedy.paste, { ...remedy, saves: (groups.get(remedy.paste)?.saves ?? 0) + tool.today - tool.after })
  }
  const savesResults = total.today > 0 && isWorthIt(total)
  const pays = savesResults && isWorthIt(bill, LEAST_OF_BILL)
  const bar = savesResults ? `${100 * LEAST_OF_BILL}% of the bill` : `${100 * WORTH_A_CHANGE}%`
  const remedies = pays ? [...groups.values()].filter(({ saves }) => saves !== 0).sort((a, b) => b.saves - a.saves) : []
  const omits = someTool(deployment.config ?? {}, ({ omit, fields }) => omit ?? fields)
  const inFiles = Math.round((100 * files.today) / total.today)
  const why = inFiles >= 25 ? ` ${inFiles}% of the tokens are files' contents, which must stay as they are.` : ''
  const recommendation = pays
    ? `Worth it. Nothing is cut for this saving${omits ? ' but what you omit' : ''}.`
    : `Respelling these results is not worth it: it saves under ${bar}.${why} Only showing less first could pay, which --max-tokens measures.`
  return { isWorthIt: pays, recommendation, remedies }
}
