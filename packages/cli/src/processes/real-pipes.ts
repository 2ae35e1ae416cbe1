import { execFileSync } from 'node:child_process'
import { constants, mkdtempSync, openSync, rmSync } from 'node:fs'
import { Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Readable } from 'node:stream'

export interface Pipe {
  /** For a child's `stdio`. The caller closes it once the child has started. */
  writer: number
  reader: Readable
}

/**
 * Pipes as a shell makes them. What Node calls a pipe is a socket, which a program cannot open as /dev/stdout, and on
 * which a Node program inside a sandbox such as Codex's silently drops its output. `undefined` where none can be made.
 */
export function openRealPipes(count: number): Pipe[] | undefined {
  if (process.platform === 'win32') return undefined
  let folder: string | undefined
  try {
    folder = mkdtempSync(join(tmpdir(), 'toonsmith-'))
    const paths = Array.from({ length: count }, (_, at) => `${folder}/${at}`)
    execFileSync('mkfifo', paths, { stdio: 'ignore', env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } })
    return paths.map((path) => {
      const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
      return { writer: openSync(path, constants.O_WRONLY), reader: new Socket({ fd, writable: false }) }
    })
  } catch {
    return undefined
  } finally {
    if (folder !== undefined) rmSync(folder, { recursive: true, force: true })
  }
}
