import { fstatSync } from 'node:fs'
/**
 * A standard stream whose write errors go only to the writer's callback, instead of also crashing the process. Node
 * builds each stream on first use, at a cost that shows in start-up, so none is touched before it is needed.
 */
export function standard(name: 'stdout' | 'stderr'): NodeJS.WriteStream {
  const stream = process[name]
  if (stream.listenerCount('error') === 0) stream.on('error', () => {})
  return stream
}

/** Whether somebody would have to type the input. Only a character device can be a terminal, which is cheap to ask. */
export function isTerminalInput(): boolean {
  return fstatSync(0).isCharacterDevice() && process.stdin.isTTY === true
}
