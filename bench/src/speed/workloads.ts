import type { JsonValue } from 'toonsmith'
import type { Document } from '../corpus/load-corpus.js'
import { seededRandom } from '../seeded-random.js'

export interface Workload {
  name: string
  values: JsonValue[]
}

const CITIES = ['Lisbon', 'Osaka', 'Nairobi', 'São Paulo', 'Toronto', 'Tromsø']
const SENTENCES = [
  'The deploy failed at step 3: "build" exited with status 1.\n',
  '\tat C:\\src\\app\\main.ts:42:7\n',
  '从备份中导入会话时，如果目标目录已经存在，程序会先校验文件再继续。',
  'Retry the request, then compare both responses field by field. ',
]

export function tableRows(count: number): JsonValue[] {
  const random = seededRandom(1)
  return Array.from({ length: count }, (_, index) => ({
    id: index + 1,
    name: `user_${random.below(1e6).toString(36)}`,
    email: `u${random.below(1e5)}@example.com`,
    city: random.pick(CITIES),
    score: random.below(1e4) / 100,
    active: random.below(2) === 0,
    joined: `2026-${String(1 + random.below(12)).padStart(2, '0')}-${10 + random.below(18)}`,
  }))
}

function deepTree(levels: number, branch: number): JsonValue {
  const fields = { name: `node ${levels}`, size: levels * 37 + branch, enabled: levels % 2 === 0 }
  return levels === 0 ? fields : { ...fields, child: deepTree(levels - 1, branch) }
}

function longTexts(): JsonValue {
  const random = seededRandom(2)
  const text = (): string => Array.from({ length: 60 }, () => random.pick(SENTENCES)).join('')
  return { documents: Array.from({ length: 100 }, (_, id) => ({ id, title: `文档 ${id}`, body: text() })) }
}

export function workloads(corpus: Document[]): Workload[] {
  const isSmall = (value: JsonValue): boolean =>
    JSON.stringify(value).length >= 1000 && JSON.stringify(value).length <= 50_000
  const all: Workload[] = [
    { name: '1–50 KB results', values: corpus.map(({ value }) => value).filter(isSmall) },
    { name: '50,000 rows', values: [{ users: tableRows(50_000) }] },
    {
      name: '40 levels deep',
      values: [Array.from({ length: 50 }, (_, branch) => deepTree(30 + (branch % 11), branch))],
    },
    { name: 'long strings', values: [longTexts()] },
  ]
  // Parsed afresh, so that objects and strings are laid out in memory as real tool output is.
  return all.map(({ name, values }) => ({ name, values: JSON.parse(JSON.stringify(values)) }))
}
