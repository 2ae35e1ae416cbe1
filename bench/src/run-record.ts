// Records real programs' output again: all of it, or the kinds that are named.

import { mkdirSync, writeFileSync } from 'node:fs'
import { neutral, RECORDINGS } from './corpus/recordings.js'
import { recordServers } from './corpus/server-calls.js'
import { recordShell } from './corpus/shell-commands.js'
import { inRoot } from './locations.js'

function save(name: string, recordings: object[]): void {
  mkdirSync(inRoot('bench/recordings'), { recursive: true })
  writeFileSync(
    inRoot('bench/recordings', `${name}.json`),
    `[\n${recordings.map((each) => JSON.stringify(each)).join(',\n')}\n]\n`,
  )
}

const KINDS: Record<string, () => Promise<void>> = {
  async json() {
    for (const { name, record } of RECORDINGS)
      writeFileSync(inRoot('bench/corpus', `${name}.json`), neutral(await record()))
  },
  shell: async () => save('shell', await recordShell()),
  servers: async () => save('servers', await recordServers()),
}

for (const kind of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(KINDS)) {
  await KINDS[kind]()
  console.log(`recorded ${kind}`)
}
