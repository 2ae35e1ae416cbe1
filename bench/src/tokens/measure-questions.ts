import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { countTokens } from 'toonsmith/tokens'
import { COMMAND, inRoot } from '../locations.js'

export interface Effort {
  calls: number
  /** Of the results, and of the questions' arguments. */
  tokens: number
}

export type QuestionCosts = Record<'lookUp' | 'sum', Record<'asking' | 'paging', Effort>>

export const BUDGET = 1000
const REGIONS = ['north', 'south', 'east', 'west']
export const ORDERS = Array.from({ length: 2000 }, (_, at) => ({
  id: at + 1,
  ref: `ORD-${((at * 7919) % 90_000) + 10_000}`,
  customer: `customer${(at * 31) % 613}@example.com`,
  region: REGIONS[(at * at + (at >> 2)) % 4],
  status: at % 11 === 0 ? 'refunded' : 'paid',
  total: ((at * 3571) % 40_000) + 199,
}))

/** Asks a real proxy for the middle order and for the totals by region, with a question and by paging. */
export async function measureQuestions(): Promise<QuestionCosts> {
  const server = [process.execPath, inRoot('bench/dist/run-replay-server.js')]
  const proxy = spawn(
    process.execPath,
    [COMMAND, 'proxy', '--max-tokens', `${BUDGET}`, '--no-legend', '--', ...server],
    {
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  )
  const lines = createInterface({ input: proxy.stdout })
  const call = async (effort: Effort, name: string, args: object, result?: object): Promise<string> => {
    proxy.stdin.write(
      `${JSON.stringify({ id: 1, method: 'tools/call', params: { name, arguments: args, _meta: { result } } })}\n`,
    )
    const { text } = JSON.parse((await once(lines, 'line'))[0]).result.content[0]
    effort.calls++
    effort.tokens += countTokens(JSON.stringify(args)) + countTokens(text)
    return text
  }
  /** Goes on with `next` until a result `answers`. */
  const work = async (
    next: (page: string) => object | undefined,
    answers: (text: string) => boolean,
  ): Promise<Effort> => {
    const effort = { calls: 0, tokens: 0 }
    let text = await call(effort, 'list_orders', {}, { content: [{ type: 'text', text: JSON.stringify(ORDERS) }] })
    const id = /id="(\w+)"/.exec(text)?.[1]
    while (!answers(text)) {
      const question = effort.calls > ORDERS.length ? undefined : next(text)
      if (question === undefined) throw new Error(`No answer in: ${text}`)
      text = await call(effort, 'toonsmith_more', { id, ...question })
    }
    return effort
  }
  const turnPage = (page: string): object => ({ offset: Number(/next: offset=(\d+)/.exec(page)?.[1] ?? 0) })
  const { ref, total } = ORDERS[ORDERS.length / 2]
  const hasOrder = (text: string): boolean => text.includes(ref) && text.includes(`${total}`)
  const sums = REGIONS.map((name) => ORDERS.reduce((sum, order) => sum + (order.region === name ? order.total : 0), 0))
  const jq = 'group_by(.region) | map({region: .[0].region, total: map(.total) | add})'
  try {
    return {
      lookUp: { asking: await work(() => ({ search: ref }), hasOrder), paging: await work(turnPage, hasOrder) },
      sum: {
        asking: await work(
          () => ({ jq }),
          (text) => sums.every((sum) => text.includes(`${sum}`)),
        ),
        paging: await work(turnPage, (text) => /^showing/.test(text) && !text.includes('next: offset')),
      },
    }
  } finally {
    proxy.stdin.end()
  }
}
