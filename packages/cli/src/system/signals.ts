import { constants } from 'node:os'

const STOP_SIGNALS: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP']

/** Calls `listener` in place of stopping. Returns a function that undoes this. */
export function onStopSignals(listener: (signal: NodeJS.Signals) => void): () => void {
  for (const signal of STOP_SIGNALS) process.on(signal, listener)
  return () => {
    for (const signal of STOP_SIGNALS) process.off(signal, listener)
  }
}

/** The status by which shells report a signal. */
export function statusForSignal(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal]
}
