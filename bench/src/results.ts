import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { inRoot } from './locations.js'

export const MACHINE = `Node ${process.versions.node}, ${process.platform} ${process.arch}, ${cpus().length} cores of ${cpus()[0]?.model.trim()}`

type Saved = 'speed' | 'scale' | 'traces' | 'cuts' | 'logs' | 'server' | 'trial' | 'pipelines'

/** Timings are kept in bench/results, so that the report can be rebuilt without repeating the longest of them. */
export function saveResults(name: Saved, results: object): void {
  const round = (_: string, value: unknown): unknown =>
    typeof value === 'number' && !Number.isInteger(value) ? +value.toPrecision(4) : value
  mkdirSync(inRoot('bench/results'), { recursive: true })
  writeFileSync(inRoot('bench/results', `${name}.json`), `${JSON.stringify(results, round)}\n`)
}

export function loadResults<T>(name: Saved): T | undefined {
  const path = inRoot('bench/results', `${name}.json`)
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined
}
