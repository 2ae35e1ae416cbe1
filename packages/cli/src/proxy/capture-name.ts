import { basename } from 'node:path'
import { fromCall } from 'toonsmith/present'

const CAPTURE = /^([\w-]*)-\d{13}-\d+-\d+(\.kept)?\.json$/

/** A capture is only the result, so its name must tell `compare` if the proxy would leave it alone. */
export function captureName(tool: string, serial: number, isKept: boolean): string {
  const stem = `${tool.replace(/[^\w-]/g, '_').slice(0, 60)}-${Date.now()}-${process.pid}-${serial}`
  return `${stem}${isKept ? '.kept' : ''}.json`
}

export const isCapture = (path: string): boolean => CAPTURE.test(basename(path))

/** Captures of 0.1 have no mark, but the tool's name often shows that it reads files. */
export function isKeptCapture(path: string): boolean {
  const [, tool, mark] = CAPTURE.exec(basename(path)) ?? []
  return tool !== undefined && (mark !== undefined || fromCall(tool, {})('') === 'file')
}
