import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { seededRandom } from '../seeded-random.js'
import type { Task } from './task.js'

/** A line of questions.jsonl. bench/trial/README.md says how to make that file. */
interface Line {
  id: string
  tool: string
  response: string
  task: string
  question: string
  answer: string
  match: string
}

const OF_EACH_TOOL = 8

/** A seeded draw of others' questions. No two are of one kind, and responses take turns. */
export function publicTasks(folder: string, each = OF_EACH_TOOL): Task[] {
  const lines: Line[] = readFileSync(join(folder, 'questions.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const random = seededRandom(1)
  return [...new Set(lines.map(({ tool }) => tool))].flatMap((tool) => {
    const drawn: Line[] = []
    const timesOf = (response: string): number => drawn.filter((line) => line.response === response).length
    while (drawn.length < each) {
      const open = lines.filter((line) => line.tool === tool && !drawn.some(({ task }) => task === line.task))
      const least = Math.min(...open.map(({ response }) => timesOf(response)))
      drawn.push(random.pick(open.filter(({ response }) => timesOf(response) === least)))
    }
    return drawn.map(({ id, response, question, answer, match }, at) => ({
      ...{ id, tool, question, query: `batch-${at + 1}` },
      response: () => JSON.parse(readFileSync(join(folder, response), 'utf8')),
      answer: match.includes('number') ? Number(answer) : match.includes('list') ? `${answer}`.split(',') : `${answer}`,
    }))
  })
}
