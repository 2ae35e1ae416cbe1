import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { countTokens } from 'toonsmith/tokens'
import type { Served, Setting } from './served.js'

/** A line of a sitting's record: a call, or the answer that ends a task. No result is kept, only its tokens. */
export type Step = { task: string; setting: Setting } & (
  | { tool: string; args: Record<string, unknown>; tokens: number }
  | { answer: string; definitions: number }
)

export function readSteps(path: string): Step[] {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []
  return lines.filter(Boolean).map((line) => JSON.parse(line))
}

export const isAnswered = (steps: Step[], task: string, setting: Setting): boolean =>
  steps.some((step) => 'answer' in step && step.task === task && step.setting === setting)

export const addSteps = (path: string, steps: Step[]): void =>
  appendFileSync(path, steps.map((step) => `${JSON.stringify(step)}\n`).join(''))

export const tokensOfDefinitions = ({ tools }: Served): number => countTokens(JSON.stringify(tools))
