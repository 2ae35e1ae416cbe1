import { decode } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { pack } from 'toonsmith/tools'
import { withoutEscapes } from '../../../packages/core/src/syntax/escapes.js'
import { comparable, type LabelledLog, type Part, partOf } from './labelled-logs.js'

export const LOG_BUDGETS = [500, 1000, 4000]

/** Lines from the end, for as long as they fit. */
function lastOf(lines: string[], maxTokens: number): string {
  let left = maxTokens
  const first = lines.findLastIndex((line) => {
    left -= countTokens(`${line}\n`)
    return left < 0
  })
  return lines.slice(first + 1).join('\n')
}

const unfolded = (text: string): string =>
  text.replace(/^~folded\n[\s\S]*?^~end$/gm, (folded) => decode(folded) as string)

/** The two rivals are given the log without its colour codes, which would only cost them tokens. */
export const CUTS = {
  digest: (log: string, maxTokens: number): string => unfolded(pack(log, { maxTokens, fold: true }).text),
  tail: (log: string, maxTokens: number): string => lastOf(withoutEscapes(log).split('\n'), maxTokens),
  /** `grep -iE -C2 'error|fail|…' | tail` */
  grep(log: string, maxTokens: number): string {
    const lines = withoutEscapes(log).split('\n')
    const matches = lines.map((line) => /error|fail|fatal|panic|exception/i.test(line))
    return lastOf(
      lines.filter((_, at) => matches.slice(Math.max(0, at - 2), at + 3).includes(true)),
      maxTokens,
    )
  },
}

export interface LogScore {
  part: Part
  cut: keyof typeof CUTS
  maxTokens: number
  logs: number
  wanted: number
  shown: number
  /** Logs of which every wanted string is shown. */
  complete: number
  /** Logs of which none is. */
  missed: number
}

function shownOf({ wanted }: LabelledLog, cut: string): boolean[] {
  const text = comparable(cut)
  return wanted.map((spellings) => spellings.some((spelling) => text.includes(comparable(spelling))))
}

export function measureRealLogs(all: LabelledLog[]): LogScore[] {
  const scores = new Map<string, LogScore>()
  for (const log of all) {
    const [part, text] = [partOf(log), log.read()]
    for (const maxTokens of LOG_BUDGETS)
      for (const cut of Object.keys(CUTS) as LogScore['cut'][]) {
        const key = `${part} ${maxTokens} ${cut}`
        const score = scores.get(key) ?? { part, cut, maxTokens, logs: 0, wanted: 0, shown: 0, complete: 0, missed: 0 }
        const shown = shownOf(log, CUTS[cut](text, maxTokens)).filter(Boolean).length
        score.logs++
        score.wanted += log.wanted.length
        score.shown += shown
        score.complete += Number(shown === log.wanted.length)
        score.missed += Number(shown === 0)
        scores.set(key, score)
      }
  }
  return [...scores.values()]
}
