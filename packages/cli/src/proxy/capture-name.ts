import { basename } from 'node:path'

const CAPTURE = /^[\w-]*-\d{13}-\d+-\d+(\.kept)?\.json$/

/** A capture is only the result, so its name must tell `compare` if the proxy would leave it alone. */
export function captureName(tool: string, serial: number, isKept: boolean): string {
  const stem = `${tool.replace(/[^\w-]/g, '_').slice(0, 60)}-${Date.now()}-${process.pid}-${serial}`
  return `${stem}${isKept ? '.kept' : ''}.json`
}

export const isCapture = (path: string): boolean => CAPTURE.test(basename(path))

/** Empty for a file that is no capture. */
export const toolOfCapture = (path: string): string =>
  isCapture(path) ? basename(path).replace(/(?:-\d+){3}\..*/, '') : ''

export const isKeptCapture = (path: string): boolean => CAPTURE.exec(basename(path))?.[1] !== undefined
