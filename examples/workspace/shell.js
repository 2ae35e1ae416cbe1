import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { refusalOf } from './refusal.js'

/** In characters. The server's budget then makes a digest of what is kept. */
const MOST_OUTPUT = 4 * 2 ** 20
const LINGER_MS = 200

/** A command is in a group of its own, which no signal to the server reaches. */
const running = new Set()
process.on('exit', () => {
  for (const stopGroup of running) stopGroup()
})
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1))

/**
 * Its four gates: a list of the programs that may run, a fixed folder, a time-out and a cap on output.
 * @type {(folder: import('./folder.js').Folder, args: { command: string, seconds: number }, call: { allowed: string[], signal: AbortSignal }) => Promise<string>}
 */
export async function shell(folder, { command, seconds }, { allowed, signal: cancelled }) {
  const refusal = refusalOf(command, allowed)
  if (refusal !== undefined) {
    throw {
      message: `The command was not run, because ${refusal}`,
      expected: `a command that stays in the workspace, and runs only: ${allowed.join(', ') || 'no program'}`,
      next: 'Ask the user to run it, if it is really needed',
    }
  }
  cancelled.throwIfAborted()
  // In a group of its own, so that all that it starts can be stopped with it.
  const child = spawn('sh', ['-c', `exec 2>&1\n${command}`], {
    cwd: folder.root,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  let output = ''
  /** @type {{ message: string, expected: string } | undefined} */
  let stopped
  const stopGroup = () => {
    try {
      process.kill(-Number(child.pid), 'SIGKILL')
    } catch {
      // It has gone already.
    }
  }
  /** @type {(message: string, expected: string) => void} */
  const stop = (message, expected) => {
    stopped ??= { message, expected }
    stopGroup()
  }
  running.add(stopGroup)
  cancelled.addEventListener('abort', stopGroup)
  child.stdout.setEncoding('utf8').on('data', (text) => {
    if (output.length > MOST_OUTPUT) stop('The command printed over 4 MB, and was stopped', 'less output')
    else output += text
  })
  const timer = setTimeout(
    () => stop(`The command was stopped after ${seconds} seconds`, 'it to end in time'),
    seconds * 1000,
  )
  const closed = once(child, 'close').catch(() => {})
  const [status, signal] = await once(child, 'exit').finally(() => clearTimeout(timer))
  stopGroup()
  running.delete(stopGroup)
  cancelled.removeEventListener('abort', stopGroup)
  await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, LINGER_MS))])
  child.stdout.destroy()
  if (status === 0 && stopped === undefined) return output === '' ? 'It printed nothing, and exited with 0.' : output
  const { message, expected } = stopped ?? {
    message: `The command ended with ${signal ?? `status ${status}`}`,
    expected: 'status 0',
  }
  const next = stopped ? 'Give it less to do, or more seconds' : 'Mend what its output names, and run it again'
  // A finished result, since an error's message would be cut blindly. Its three parts come last, as a verdict does.
  const parts = `Error: ${message}\nExpected: ${expected}\nNext: ${next}`
  throw { content: [output, parts].filter(Boolean).map((text) => ({ type: 'text', text })) }
}
