import { type JqRunner, runJq } from 'toonsmith/jq'

export interface JqFlags {
  /** In milliseconds. */
  jqTimeout?: number
}

export function jqFor({ jqTimeout }: JqFlags): JqRunner {
  return (json, filter, options) => runJq(json, filter, { ...options, timeout: jqTimeout })
}
