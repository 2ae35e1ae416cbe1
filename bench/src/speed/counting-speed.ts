import { countTokens as reference } from 'gpt-tokenizer/encoding/o200k_base'
import { countTokens } from 'toonsmith/tokens'
import type { Document } from '../corpus/load-corpus.js'
import { loadShell } from '../corpus/shell-commands.js'
import { seededRandom } from '../seeded-random.js'
import { flat, race } from './race.js'

/** Milliseconds, once both have seen the texts. */
export interface CountingSpeed {
  ours: number
  reference: number
  /** For 20,000 and for 200,000 Chinese characters with no break, which are new each time. */
  unbroken: Record<'short' | 'long', number>
}

const CHARACTERS = '从备份中导入会话时如果目标目录已经存在程序先校验文件再继续'

export function measureCounting(corpus: Document[]): CountingSpeed {
  const texts = [
    ...corpus.map(({ value }) => JSON.stringify(value)),
    ...loadShell().map(({ stdout, stderr }) => stdout + stderr),
  ].map(flat)
  const asText = { disallowedSpecial: new Set<string>() }
  const random = seededRandom(3)
  const unbroken = (length: number): (() => number) => {
    const text = Array.from({ length }, () => random.pick([...CHARACTERS])).join('')
    let turn = 0
    return () => countTokens(text.slice(++turn) + text.slice(0, turn))
  }
  return {
    ...race({
      ours: () => texts.map((text) => countTokens(text)),
      reference: () => texts.map((text) => reference(text, asText)),
    }),
    unbroken: race({ short: unbroken(20_000), long: unbroken(200_000) }, 5),
  }
}
