import { countTokens } from 'toonsmith/tokens'
import type { Step } from './record.js'
import type { Setting } from './served.js'
import { isRight, type Task } from './task.js'

/** In new input tokens. */
const PRICE = { cached: 0.1, new: 1.25, written: 5 }
export const CONTEXTS = [10_000, 80_000]

/** How one task went in one setting. */
export interface Outcome {
  task: string
  setting: Setting
  group: 'new tool' | 'known tool' | 'needs all'
  right: boolean
  calls: number
  /** Of the results. */
  tokens: number
  /** On each of `CONTEXTS`. */
  costs: number[]
}

/** @param tasks In the order in which they were asked. */
export function outcomesOf(steps: Step[], tasks: Task[]): Outcome[] {
  return steps.flatMap((last) => {
    const task = tasks.find(({ id }) => id === last.task)
    if (!('answer' in last) || task === undefined) return []
    const calls = steps.flatMap((step) =>
      'tool' in step && step.task === last.task && step.setting === last.setting ? step : [],
    )
    const turns = [
      ...calls.map(({ tool, args, tokens }) => [countTokens(tool + JSON.stringify(args)), tokens]),
      [countTokens(last.answer), 0],
    ]
    const isNew = tasks.find(({ tool }) => tool === task.tool) === task
    return {
      task: task.id,
      setting: last.setting,
      group: task.needsAll ? 'needs all' : isNew ? 'new tool' : 'known tool',
      right: isRight(last.answer, task),
      calls: calls.length,
      tokens: calls.reduce((sum, { tokens }) => sum + tokens, 0),
      costs: CONTEXTS.map((context) => costOf(turns, context + last.definitions)),
    }
  })
}

/** Each request reads all that came before from the cache, adds what the last turn brought, and writes. */
export function costOf(turns: number[][], context: number): number {
  let [cost, cached, added] = [0, context, 0]
  for (const [written, result] of turns) {
    cost += PRICE.cached * cached + PRICE.new * added + PRICE.written * written
    cached += added
    added = written + result
  }
  return cost
}

export const COLUMNS = [
  'questions',
  'setting',
  'right',
  'calls',
  'tokens of results',
  ...CONTEXTS.map((context) => `cost on ${context.toLocaleString('en-US')}`),
]

/** A row for each setting, over the tasks that all settings answered. Tokens and costs are shares of the first setting's. */
export function scoreRows(outcomes: Outcome[], groups: (Outcome['group'] | 'all')[]): string[][] {
  const settings = [...new Set(outcomes.map(({ setting }) => setting))]
  const complete = outcomes.filter(
    ({ task }) => outcomes.filter((each) => each.task === task).length === settings.length,
  )
  return groups.flatMap((group) => {
    const of = (setting: Setting): Outcome[] =>
      complete.filter((each) => each.setting === setting && (group === 'all' || each.group === group))
    const total = (setting: Setting, figure: (each: Outcome) => number): number =>
      of(setting).reduce((sum, each) => sum + figure(each), 0)
    const share = (setting: Setting, figure: (each: Outcome) => number): string =>
      (total(setting, figure) / total(settings[0], figure)).toFixed(3)
    return settings
      .filter((setting) => of(setting).length > 0)
      .map((setting) => [
        group,
        setting,
        `${total(setting, ({ right }) => Number(right))} of ${of(setting).length}`,
        `${total(setting, ({ calls }) => calls)}`,
        share(setting, ({ tokens }) => tokens),
        ...CONTEXTS.map((_, at) => share(setting, ({ costs }) => costs[at])),
      ])
  })
}
