import { readFileSync } from 'node:fs'
import { inRoot } from '../locations.js'

const RECORDED = readFileSync(inRoot('bench/corpus/esbuild-metafile.json'), 'utf8')

/** About 20 KB of real JSON whose numbers differ from call to call, so that no cache can hold the answer. */
export function resultText(serial: number): string {
  return RECORDED.replaceAll('"bytes":', `"bytes":${serial}`)
}
