import { programsIn } from 'toonsmith/tools'
import { expect, it } from 'vitest'

it.each([
  ['ls >& out', ['out']],
  ['ls <> out', ['out']],
  ['ls 2>&1', []],
  ['ls >&-', []],
])('finds that %j writes to %j', (command, writes) => expect(programsIn(command).writes).toEqual(writes))
