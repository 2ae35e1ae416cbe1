import { skipWhitespace } from '../json/skim-json.js'
import type { ReadOptions } from '../options.js'

export const SNIFFED_CHARACTERS = 2 ** 16

export interface DetectOptions extends Pick<ReadOptions, 'indentSize' | 'onWarning'> {
  /** The text is only the start of the input. */
  partial?: boolean
}

/** A text whose format is being detected, with the views of it that the formats share. */
export class Sample {
  /** Where the content starts, after any white space. */
  readonly start: number
  /** The first stretch of content. */
  readonly head: string
  /** The first lines that are neither blank nor comments. */
  readonly lines: string[]
  private readonly findings = new Map<unknown, unknown>()

  constructor(
    readonly text: string,
    readonly options: DetectOptions = {},
  ) {
    this.start = skipWhitespace(text, 0)
    this.head = text.slice(this.start, this.start + SNIFFED_CHARACTERS)
    this.lines = this.head.split('\n', 200).filter((line) => !/^\s*(?:#|$)/.test(line))
  }

  /** Runs a test once, however many formats ask for its result. */
  once<Finding>(test: (sample: Sample) => Finding): Finding {
    if (!this.findings.has(test)) this.findings.set(test, test(this))
    return this.findings.get(test) as Finding
  }
}
