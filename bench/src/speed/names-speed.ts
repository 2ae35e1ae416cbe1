import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { buildSync } from 'esbuild'
import { encodeDense, encodeFolded, type JsonValue } from 'toonsmith'
import type { Document } from '../corpus/load-corpus.js'
import type { ShellRecording } from '../corpus/shell-commands.js'
import { inRoot, ROOT } from '../locations.js'
import { inTemporaryFolder } from '../temporary-folder.js'
import { flat, race } from './race.js'
import { workloads } from './workloads.js'

/** The last release that had no names. */
export const BEFORE_NAMES = 'd7ae4d4'

/** Milliseconds. */
export interface NamesSpeed {
  name: string
  released: number
  plain: number
  named: number
}

type Encoders = Pick<typeof import('toonsmith'), 'encodeDense' | 'encodeFolded'>

function loadRelease(): Promise<Encoders> {
  return inTemporaryFolder((folder) => {
    const input = execFileSync('git', ['archive', BEFORE_NAMES, 'packages/core/src'], { cwd: ROOT, maxBuffer: 2 ** 26 })
    execFileSync('tar', ['-x'], { cwd: folder, input })
    symlinkSync(inRoot('node_modules'), join(folder, 'node_modules'))
    const [entry, outfile] = ['packages/core/src/index.ts', 'release.mjs'].map((path) => join(folder, path))
    buildSync({ entryPoints: [entry], outfile, bundle: true, minifySyntax: true, format: 'esm' })
    return import(pathToFileURL(outfile).href)
  })
}

function commits(count: number): JsonValue {
  const author = (id: number): JsonValue => ({
    login: `user${id}`,
    id,
    type: 'User',
    site_admin: false,
    team: `t${id}`,
  })
  const rows = Array.from({ length: count }, (_, id) => ({
    id,
    author: id % 7 === 0 ? null : author(id % 5),
    url: `https://git.example.com/acme/project${id % 9}/commits/${(id * 7919).toString(16)}`,
  }))
  return JSON.parse(JSON.stringify(rows))
}

/** Times the encoders with and without names, beside those of the release before. */
export async function measureNames(corpus: Document[], shell: ShellRecording[]): Promise<NamesSpeed[]> {
  const release = await loadRelease()
  const repeating = [5000, 50_000].map((count) => ({
    name: `${count / 1000},000 rows that repeat`,
    values: [commits(count)],
  }))
  const texts = shell.map(({ stdout }) => stdout)
  const timed = <Input>(
    inputs: Input[],
    old: (input: Input) => string,
    ours: (input: Input, options: object) => string,
  ) =>
    race(
      {
        released: () => inputs.map((input) => flat(old(input))),
        plain: () => inputs.map((input) => flat(ours(input, {}))),
        named: () => inputs.map((input) => flat(ours(input, { names: true }))),
      },
      15,
    )
  return [
    ...[...workloads(corpus), ...repeating].map(({ name, values }) => ({
      name,
      ...timed(values, release.encodeDense, encodeDense),
    })),
    { name: "commands' output, folded", ...timed(texts, release.encodeFolded, encodeFolded) },
  ]
}
