// A sitting for a model that can run commands. Each command is a new process, so all state is in the sitting's folder.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { countTokens } from 'toonsmith/tokens'
import type { Store } from 'toonsmith/tools'
import { addSteps, isAnswered, readSteps, tokensOfDefinitions } from './record.js'
import { promptOf, type Served, type Setting, serve } from './served.js'
import type { Task } from './task.js'

export interface Plan {
  setting: Setting
  tools?: string[]
  questions?: string
}

export function startSitting(folder: string, plan: Plan): void {
  mkdirSync(join(folder, 'store'), { recursive: true })
  writeFileSync(join(folder, 'plan.json'), JSON.stringify(plan), { flag: 'wx' })
}

export class Sitting {
  private readonly record: string
  private readonly setting: Setting
  private readonly tasks: Task[]

  constructor(
    private readonly folder: string,
    tasksOf: (plan: Plan) => Task[],
  ) {
    const plan: Plan = JSON.parse(readFileSync(join(folder, 'plan.json'), 'utf8'))
    this.record = join(folder, 'record.jsonl')
    this.setting = plan.setting
    this.tasks = tasksOf(plan)
  }

  /** The open question. The tools are shown with the first that uses them. */
  async ask(): Promise<string> {
    const task = this.openTask()
    if (task === undefined) return 'There are no more questions.'
    const at = this.tasks.indexOf(task)
    const { tools } = await this.serve(task)
    const unseen = tools.filter(({ name }) => at === 0 || (name === task.tool && this.tasks[at - 1].tool !== name))
    return [
      ...unseen.map((tool) => `Tool: ${JSON.stringify(tool)}`),
      `Question ${at + 1} of ${this.tasks.length}: ${promptOf(task)}`,
    ].join('\n')
  }

  async call(tool: string, args: Record<string, unknown>): Promise<string> {
    const task = this.requireTask()
    const text = await (await this.serve(task)).call(tool, args)
    addSteps(this.record, [{ task: task.id, setting: this.setting, tool, args, tokens: countTokens(text) }])
    return text
  }

  async answer(answer: string): Promise<string> {
    const task = this.requireTask()
    const definitions = tokensOfDefinitions(await this.serve(task))
    addSteps(this.record, [{ task: task.id, setting: this.setting, answer, definitions }])
    return this.ask()
  }

  private openTask(): Task | undefined {
    const steps = readSteps(this.record)
    return this.tasks.find(({ id }) => !isAnswered(steps, id, this.setting))
  }

  private requireTask(): Task {
    const task = this.openTask()
    if (task === undefined) throw new Error('There are no more questions.')
    return task
  }

  private serve(task: Task): Promise<Served> {
    const fileOf = (key: string): string => join(this.folder, 'store', encodeURIComponent(key))
    const store: Store = {
      get: (key) => (existsSync(fileOf(key)) ? JSON.parse(readFileSync(fileOf(key), 'utf8')) : undefined),
      set: (key, entry) => writeFileSync(fileOf(key), JSON.stringify(entry)),
      delete: (key) => rmSync(fileOf(key), { force: true }),
    }
    return serve(task, this.setting, store)
  }
}
