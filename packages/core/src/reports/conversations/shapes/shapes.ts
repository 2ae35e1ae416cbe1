import { isObject, type Value, type ValueObject } from '../../../value/value.js'
import { readClaudeCodeEvent, readCodexEvent, readPiEvent } from './agents.js'
import { readLangChainMessage, readMessage } from './messages.js'
import { readResponseItem } from './responses.js'
import type { Turn } from './step.js'

export interface Shape {
  name: string
  /** `undefined` if the entry is not of this shape. */
  read(entry: ValueObject): Turn[] | undefined
  /** Whether a tool is the agent's own unless its name has the prefix of an MCP server. */
  prefixesServers?: boolean
  /** Whether its ids are the provider's, and so name one call or request wherever they are found. */
  hasUniqueIds?: boolean
}

/** Every shape of conversation that is read. The first that knows an entry has it. */
export const SHAPES: Shape[] = [
  {
    name: "Claude Code's transcripts and events",
    read: readClaudeCodeEvent,
    prefixesServers: true,
    hasUniqueIds: true,
  },
  { name: "pi's events", read: readPiEvent },
  { name: "Codex's rollouts", read: readCodexEvent },
  {
    name: "OpenAI's, Anthropic's, Gemini's, OpenTelemetry's or the AI SDK's messages",
    read: (entry) => readMessage(entry) ?? readResponseItem(entry),
  },
  { name: "LangChain's messages", read: readLangChainMessage },
]

export interface ShapedTurn {
  shape: Shape
  turn: Turn
}

/** The turns of an entry; `undefined` if no shape knows it. */
export function readEntry(entry: Value): ShapedTurn[] | undefined {
  for (const shape of isObject(entry) ? SHAPES : []) {
    const turns = shape.read(entry as ValueObject)
    if (turns) return turns.map((turn) => ({ shape, turn }))
  }
  return undefined
}
