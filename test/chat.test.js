import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { folderWith, inRoot } from '../packages/cli/test/support/command.js'

it('reads an earlier result to the byte in a new process, and has a question about it answered', () => {
  const file = join(folderWith(), 'chat.json')
  const turn = (question) =>
    spawnSync(process.execPath, [inRoot('examples/chat.js'), file, question], { encoding: 'utf8' })
  const first = turn('List the users')
  expect(first).toMatchObject({ stderr: '', stdout: expect.stringMatching(/^overview of 2,000 items/) })
  expect(readFileSync(file, 'utf8')).not.toContain('hunter2')
  expect(turn('Who is user 431?').stdout).toBe(`${first.stdout}\nid: 431\nname: user-215k1\n`)
})
