import type { ChildProcess, StdioOptions } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import spawn from 'cross-spawn'
import { failure, ioError, withExtras } from '../failure/failures.js'
import { onStopSignals, statusForSignal } from '../system/signals.js'

export interface Ending {
  /** As a shell would report it. */
  status: number
  signal: NodeJS.Signals | null
}

/** How long a program has to stop by itself before it is killed. MCP clients wait two seconds for us. */
const GRACE_MS = 1000

/** A program in a process group of its own, run without a shell. Signals to us reach the whole group. */
export class Child {
  readonly ended: Promise<Ending>
  private killTimer: NodeJS.Timeout | undefined

  private constructor(readonly process: ChildProcess) {
    const stopListening = onStopSignals((signal) => this.stop(signal))
    // A write to a program that has gone fails; its ending tells the rest.
    process.stdin?.on('error', () => {})
    this.ended = once(process, 'exit').then(([code, signal]) => {
      stopListening()
      clearTimeout(this.killTimer)
      if (this.killTimer) this.signal('SIGKILL')
      return { status: signal ? statusForSignal(signal) : code, signal }
    })
  }

  static async start([program, ...args]: string[], stdio: StdioOptions, cwd?: string): Promise<Child> {
    if (cwd !== undefined && !existsSync(`${cwd}/.`)) throw ioError('read', cwd, new Error('it is not a folder'))
    try {
      // On Windows, npx and its like are .cmd files, which only cmd.exe can start. cross-spawn quotes for it.
      const started = spawn(program, args, { stdio, cwd, detached: process.platform !== 'win32' })
      await once(started, 'spawn')
      return new Child(started)
    } catch (error) {
      const missing = Object(error).code === 'ENOENT'
      const problem = `Cannot start ${JSON.stringify(program)}: ${missing ? 'the command was not found' : Object(error).message}`
      const hint = 'No shell is involved, so give each argument as a word of its own. For pipes, use: -- sh -c "a | b"'
      throw withExtras(failure('COMMAND_FAILED', problem, 'a program on the PATH, or the path of one', hint), {
        status: missing ? 127 : 126,
      })
    }
  }

  /** Asks the group to stop, and kills it if it has not soon after. */
  stop(signal: NodeJS.Signals = 'SIGTERM'): void {
    this.signal(signal)
    this.killTimer ??= setTimeout(() => this.signal('SIGKILL'), GRACE_MS).unref()
  }

  signal(signal: NodeJS.Signals): void {
    // Windows has no groups, and only this ends a process with its descendants.
    if (process.platform === 'win32' && this.process.exitCode === null)
      spawn.sync('taskkill', ['/pid', `${this.process.pid}`, '/T', '/F'], { stdio: 'ignore' })
    try {
      process.kill(-(this.process.pid as number), signal)
    } catch {
      // The group has gone already, or this system has no groups.
      this.process.kill(signal)
    }
  }
}
