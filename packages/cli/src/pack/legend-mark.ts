import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ValueObject } from 'toonsmith'
import { cacheFolder, KEPT_MILLISECONDS } from './saved-output.js'

/**
 * Says that a model got the legends when it started. Each event runs the hook anew, so this is an empty file in the
 * cache folder. A sub-agent inherits nothing, and has a mark of its own.
 */
export class LegendMark {
  private readonly folder = join(cacheFolder(), 'legends')
  private readonly path: string | undefined

  constructor({ session_id: conversation, agent_id: agent = '' }: ValueObject) {
    const name = `${conversation}_${agent}`.replace(/[^\w-]/g, '_').slice(0, 200)
    this.path = typeof conversation === 'string' ? join(this.folder, name) : undefined
  }

  isSet(): boolean {
    return this.path !== undefined && existsSync(this.path)
  }

  set(): void {
    if (this.path === undefined) return
    mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    writeFileSync(this.path, '')
    for (const other of readdirSync(this.folder).map((name) => join(this.folder, name)))
      if (Date.now() - statSync(other).mtimeMs > KEPT_MILLISECONDS) rmSync(other, { force: true })
  }
}
