import { closeSync, fchmodSync, fstatSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Value } from 'toonsmith'
import { countTokens, type TokenizerName } from 'toonsmith/tokens'
import { ioError, warn } from '../failure/failures.js'
import { type Fields, parseContainer } from '../io/json-object.js'
import { compactJson, textOf } from './structured-content.js'

export interface BeforeAndAfter {
  before: number
  after: number
}

/** One line of `--log`. */
export interface LoggedCall {
  time: string
  tool: string
  /** As the model sent them. */
  arguments: Value
  outcome: 'ok' | 'error' | 'protocol-error' | 'no-answer'
  error?: string
  /** What `absorb` changed. */
  mended?: string[]
  tokens: { text: BeforeAndAfter; structured: BeforeAndAfter }
  /** Set under `--observe`, where `after` is what it would have been. */
  observed?: boolean
  /** The tool's input schema and whether it is destructive, with its first call, so that `audit` can replay. */
  schema?: Value
  destructive?: boolean
}

export function textsOf({ content }: Fields): string[] {
  return Array.isArray(content) ? content.flatMap((block) => textOf(block) ?? []) : []
}

export function tokensOf(before: Fields, after: Fields, tokenizer?: TokenizerName): LoggedCall['tokens'] {
  const measure = (part: (result: Fields) => string[]): BeforeAndAfter => {
    const count = (result: Fields): number => part(result).reduce((sum, text) => sum + countTokens(text, tokenizer), 0)
    const first = count(before)
    return { before: first, after: after === before ? first : count(after) }
  }
  return {
    text: measure(textsOf),
    structured: measure(({ structuredContent }) =>
      structuredContent === undefined ? [] : [compactJson(structuredContent)],
    ),
  }
}

/** Writes `--log` and `--capture`, both for their owner's eyes only. A failure to write never stops the session. */
export class Recorder {
  private readonly log: number | undefined
  private serial = 0
  private complained = false

  constructor(
    logPath: string | undefined,
    private readonly folder: string | undefined,
  ) {
    try {
      if (folder !== undefined) mkdirSync(folder, { recursive: true, mode: 0o700 })
    } catch (error) {
      throw ioError('write', folder as string, error)
    }
    try {
      this.log = logPath === undefined ? undefined : openSync(logPath, 'a', 0o600)
      if (this.log !== undefined && fstatSync(this.log).isFile()) fchmodSync(this.log, 0o600)
    } catch (error) {
      throw ioError('write', logPath as string, error)
    }
  }

  get logs(): boolean {
    return this.log !== undefined
  }

  write(call: LoggedCall): void {
    const given = Object.fromEntries(Object.entries(call).filter(([, value]) => value !== undefined))
    this.attempt(() => this.log !== undefined && writeFileSync(this.log, `${compactJson(given)}\n`))
  }

  capture(tool: string, result: Fields): void {
    const { folder } = this
    if (folder === undefined) return
    const texts = textsOf(result).filter((text) => parseContainer(text) !== undefined)
    if (texts.length === 0 && result.structuredContent !== undefined) texts.push(compactJson(result.structuredContent))
    for (const text of texts) {
      const name = `${tool.replace(/[^\w-]/g, '_').slice(0, 60)}-${Date.now()}-${process.pid}-${++this.serial}.json`
      this.attempt(() => writeFileSync(join(folder, name), text, { mode: 0o600, flag: 'wx' }))
    }
  }

  close(): void {
    if (this.log !== undefined) closeSync(this.log)
  }

  private attempt(write: () => unknown): void {
    try {
      write()
    } catch (error) {
      if (!this.complained) warn(`Cannot record a call: ${Object(error).message}`)
      this.complained = true
    }
  }
}
