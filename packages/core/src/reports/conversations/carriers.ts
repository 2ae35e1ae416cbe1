import type { Call } from '../../calls/call.js'
import { originOfCall } from '../../calls/origin/call.js'
import { originOfCommand } from '../../calls/origin/command.js'
import type { Shape } from './shapes/shapes.js'
import type { ToolCall } from './shapes/step.js'

/** The way in that would have carried a result. Nothing of ours carries those of an agent's own tools. */
export type Way = 'hook' | 'proxy' | 'own'

export type Carrier = { way: 'hook' | 'proxy'; originOf: Call['originOf'] } | { way: 'own'; givesFiles: boolean }

const SERVER_PREFIX = /^mcp__.+?__|^(?!mcp__).+?__/
const SHELL =
  /^(?:bash|shell|local_shell|shell_command|exec_command|write_stdin|container\.exec|run_shell_command|execute_bash)$/i
const OWN_FOR_FILES = /^(?:(?:multi|notebook)?(?:read|write|edit)|apply_patch|str_replace\w*|view_image)$/i
const OWN = /^(?:grep|glob|find|ls|update_plan|todo_?write)$/i

export function carrierOf({ tool, args }: ToolCall, shape: Shape): Carrier {
  const name = withoutServer(tool)
  if (name !== tool) return { way: 'proxy', originOf: (output) => originOfCall(name, args, output) }
  if (SHELL.test(tool)) {
    const command = args.command ?? args.cmd ?? args.chars ?? ''
    const words = Array.isArray(command) ? command.map(String) : String(command)
    return { way: 'hook', originOf: (output) => originOfCommand(words, output) }
  }
  const givesFiles = OWN_FOR_FILES.test(tool)
  if (givesFiles || OWN.test(tool) || shape.prefixesServers) return { way: 'own', givesFiles }
  return { way: 'proxy', originOf: (output) => originOfCall(tool, args, output) }
}

export const withoutServer = (tool: string): string => tool.replace(SERVER_PREFIX, '')

export const isOfServer = (tool: string): boolean => SERVER_PREFIX.test(tool)
