import type { ReadableFormat } from 'toonsmith/formats'
import type { TokenSpan } from 'toonsmith/private'
import type { Comparison, TokenizerName } from 'toonsmith/tokens'
import type { PackOptions } from 'toonsmith/tools'

export type Choice = 'input' | 'json' | 'toon' | 'dense' | 'lines' | 'folded'

/** All that the user has set. The page sends it to the worker. */
export interface Question {
  text: string
  format?: ReadableFormat
  tokenizer: TokenizerName
  /** The cheapest, if absent. */
  choice?: Choice
  omit: string[]
  maxTokens?: number
  /** What stays when the budget cuts. */
  keep?: PackOptions['keep']
  template?: string
  names?: false
  reader?: 'small'
}

export interface Row {
  choice: Choice
  /** Without a budget. Absent if the notation cannot hold the input. */
  tokens?: number
  /** How much of it the budget lets through, such as "12 of 80 items". */
  fits?: string
}

export interface Written {
  text: string
  tokens: number
  /** What is missing from it, if anything. */
  lacks?: 'fields' | 'the rest'
  /** What a budget has made of it, unless that is a page or its two ends. */
  cut?: 'a digest' | 'an overview'
  /** Under an overview: a command that asks the data a question. */
  question?: string
  /** The start of the text. */
  spans: TokenSpan[]
  /** Absent where there is nothing to do. */
  recipe?: { command: string; code: string }
}

export interface Answer {
  /** The input as it came is the first. */
  rows: Row[]
  choice: Choice
  /** What the input was taken for, and why. */
  note: string
  fields: Comparison['costliestFields']
  /** An example, if the input is a list that a template suits. */
  template?: string
  /** A string says why the choice cannot be written. */
  written: Written | string
}
