import type { IToken } from 'chevrotain'
import type { Line } from '../syntax/line.js'
import { Grammar } from './grammar.js'

/** A grammar of one template, whose errors point into the line that it stands on. */
export abstract class TemplateLineGrammar extends Grammar {
  /** Only while it is being parsed, so that no document outlives its decoding. */
  protected line: Line | undefined

  protected runOn<Result>(line: Line, tokens: IToken[], rule: () => Result): Result {
    this.line = line
    try {
      return this.run(tokens, rule)
    } finally {
      this.line = undefined
    }
  }
}
