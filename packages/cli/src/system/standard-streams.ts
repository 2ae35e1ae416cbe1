import { createReadStream, createWriteStream, fstatSync } from 'node:fs'
import { Socket } from 'node:net'
import type { Readable, Writable } from 'node:stream'

const DESCRIPTORS = { stdout: 1, stderr: 2 }
const opened: Partial<Record<keyof typeof DESCRIPTORS, Writable>> = {}

/** Where a sandbox will not say what kind a socket is, Node's stream for it drops all output and gives no input. */
const isStandIn = (stream: object, descriptor: number): boolean =>
  fstatSync(descriptor).isSocket() && !(stream instanceof Socket)

/**
 * A standard stream whose write errors go only to the writer's callback, instead of also crashing the process. Node
 * builds each stream on first use, at a cost that shows in start-up, so none is touched before it is needed.
 */
export function standard(name: keyof typeof DESCRIPTORS): Writable {
  const fd = DESCRIPTORS[name]
  const open = (): Writable =>
    isStandIn(process[name], fd) ? createWriteStream('', { fd, autoClose: false }) : process[name]
  opened[name] ??= open().on('error', () => {})
  return opened[name]
}

export function standardInput(): Readable {
  return isStandIn(process.stdin, 0) ? createReadStream('', { fd: 0 }) : process.stdin
}

/** Whether somebody would have to type the input. Only a character device can be a terminal, which is cheap to ask. */
export function isTerminalInput(): boolean {
  return fstatSync(0).isCharacterDevice() && process.stdin.isTTY === true
}
