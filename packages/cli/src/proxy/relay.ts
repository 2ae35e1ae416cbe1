import { isUtf8 } from 'node:buffer'
import type { Readable, Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Value } from 'toonsmith'
import type { LineSession } from 'toonsmith/mcp'
import { writeJson } from 'toonsmith/private'
import { byteLines } from '../io/byte-lines.js'
import type { Child } from '../processes/child.js'

/** After the client has gone, how long a silent server may stay: with calls still open, and without. */
const PATIENCE_MS = { waiting: 60_000, idle: 3000 }
const LINGER_MS = 1000

const lineOf = (message: Value): string => `${writeJson(message)}\n`

/** Waits only while the reader is behind, which is what passes back-pressure on. */
async function send(stream: Writable, line: Buffer | string): Promise<void> {
  await new Promise<void>((resolve) => {
    if (stream.write(line, () => resolve())) resolve()
  })
}

/** Carries lines both ways until the server has ended, and returns its exit status. */
export async function relay(server: Child, session: LineSession): Promise<number> {
  const [toServer, fromServer] = [server.process.stdin as Writable, server.process.stdout as Readable]
  let clientHasGone = false
  let linesSent = 0
  let isWriting = false
  let timer: NodeJS.Timeout | undefined
  const stopIfSilent = (): void => {
    clearTimeout(timer)
    if (clientHasGone && !isWriting)
      timer = setTimeout(() => server.stop(), session.isWaiting ? PATIENCE_MS.waiting : PATIENCE_MS.idle)
  }
  process.stdout.on('error', () => server.stop())

  const answering = new Set<Promise<void>>()
  const sendAll = async (lines: Value[]): Promise<void> => {
    for (const line of lines) await send(process.stdout, lineOf(line))
  }
  const streams = { toServer, toClient: process.stdout }
  const forward = async (line: Buffer, onward: keyof typeof streams): Promise<void> => {
    const instead = session.route(line.toString(), isUtf8(line), onward)
    // Other calls go on while a question is being answered.
    for (const answer of instead.later) {
      const sent = answer.then(sendAll).finally(() => answering.delete(sent))
      answering.add(sent)
    }
    await sendAll(instead.toClient)
    if (instead.passes) return send(streams[onward], line)
    if (instead.toServer === undefined) return
    // A server that is busy writing may not read, so its output must never wait for its input.
    const sent = send(toServer, lineOf(instead.toServer))
    if (onward === 'toServer') await sent
  }
  const forwardRequests = async (): Promise<void> => {
    for await (const line of byteLines(process.stdin)) await forward(line, 'toServer')
  }
  const forwardResponses = async (): Promise<void> => {
    for await (const line of byteLines(fromServer)) {
      // A server that waits for a slow reader is not silent.
      isWriting = true
      clearTimeout(timer)
      await forward(line, 'toClient')
      isWriting = false
      linesSent++
      stopIfSilent()
    }
  }
  const onClientGone = (): void => {
    clientHasGone = true
    toServer.end()
    stopIfSilent()
  }
  forwardRequests().then(onClientGone, onClientGone)
  const responses = forwardResponses()

  const { status } = await server.ended
  // Whatever the server started would otherwise outlive it, and could hold its output open.
  server.signal('SIGKILL')
  // Something that left the group may hold it open all the same, so we read only for as long as there is progress.
  const isDone = responses.then(() => true)
  for (let seen = -1; isWriting || seen < linesSent; ) {
    seen = linesSent
    if (await Promise.race([isDone, sleep(LINGER_MS, false)])) break
  }
  await Promise.all(answering)
  await sendAll(session.end())
  await new Promise((resolve) => process.stdout.write('', resolve))
  return status
}
