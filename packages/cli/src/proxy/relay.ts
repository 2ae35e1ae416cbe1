import type { Readable, Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ValueObject } from 'toonsmith/private'
import { type Session, writeJson } from 'toonsmith/private'
import { warn } from '../failure/failures.js'
import { byteLines } from '../io/byte-lines.js'
import { parseLine } from '../io/json-line.js'
import type { Child } from '../processes/child.js'

/** After the client has gone, how long a silent server may stay: with calls still open, and without. */
const PATIENCE_MS = { waiting: 60_000, idle: 3000 }
const LINGER_MS = 1000
const LONGEST_PARSED = 64 * 2 ** 20

const lineOf = (message: ValueObject): string => `${writeJson(message)}\n`

/** What `handle` makes of a line's message. Whatever is no message, or makes it fail, goes on byte for byte. */
function handled<T>(line: Buffer, handle: (message: ValueObject) => T | undefined): T | undefined {
  try {
    const message = line.length <= LONGEST_PARSED ? parseLine(line) : undefined
    return message && handle(message)
  } catch (error) {
    warn(`A message was passed on unchanged. ${Object(error).message}`)
    return undefined
  }
}

/** Waits only while the reader is behind, which is what passes back-pressure on. */
async function send(stream: Writable, line: Buffer | string): Promise<void> {
  await new Promise<void>((resolve) => {
    if (stream.write(line, () => resolve())) resolve()
  })
}

/** Carries lines both ways until the server has ended, and returns its exit status. */
export async function relay(server: Child, session: Session): Promise<number> {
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
  const answerLater = (answer: Promise<ValueObject>): void => {
    const sent = answer.then((message) => send(process.stdout, lineOf(message))).finally(() => answering.delete(sent))
    answering.add(sent)
  }
  const forwardRequests = async (): Promise<void> => {
    for await (const line of byteLines(process.stdin)) {
      const routed = handled(line, (message) => session.fromClient(message))
      // Other calls go on while a question is being answered.
      if (routed && 'later' in routed) answerLater(routed.later)
      else if (routed && 'toClient' in routed) await send(process.stdout, lineOf(routed.toClient))
      else await send(toServer, routed ? lineOf(routed.toServer) : line)
    }
  }
  const forwardResponses = async (): Promise<void> => {
    for await (const line of byteLines(fromServer)) {
      // A server that waits for a slow reader is not silent.
      isWriting = true
      clearTimeout(timer)
      const rewritten = session.isWaiting ? handled(line, (message) => session.fromServer(message)) : undefined
      await send(process.stdout, rewritten ? lineOf(rewritten) : line)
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
  session.end()
  await new Promise((resolve) => process.stdout.write('', resolve))
  return status
}
