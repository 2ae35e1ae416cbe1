import { fchmodSync, fstatSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeJson } from 'toonsmith/private'
import type { LoggedCall } from 'toonsmith/tools'
import { ioError, warn } from '../failure/failures.js'
import { captureName } from './capture-name.js'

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

  write(call: LoggedCall): void {
    const given = Object.fromEntries(Object.entries(call).filter(([, value]) => value !== undefined))
    this.attempt(() => this.log !== undefined && writeFileSync(this.log, `${writeJson(given)}\n`))
  }

  capture(tool: string, captures: { text: string; isKept: boolean }[]): void {
    const { folder } = this
    if (folder === undefined) return
    for (const { text, isKept } of captures) {
      const name = captureName(tool, ++this.serial, isKept)
      this.attempt(() => writeFileSync(join(folder, name), text, { mode: 0o600, flag: 'wx' }))
    }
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
