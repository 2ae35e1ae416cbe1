import { writeFileSync } from 'node:fs'
import { neutral, RECORDINGS } from './corpus/recordings.js'
import { inRoot } from './locations.js'

for (const { name, record } of RECORDINGS) {
  writeFileSync(inRoot('bench/corpus', `${name}.json`), neutral(await record()))
  console.log(`recorded ${name}`)
}
