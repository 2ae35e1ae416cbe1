import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { countTokens } from 'toonsmith/tokens'
import { describe, expect, it } from 'vitest'
import { COMMAND, failureOf, folderWith, inRoot, records, start, toonsmith } from './support/command.js'

const ROWS = JSON.stringify(records(2000))

describe('--jq', () => {
  it('filters any format into any other, and keeps every digit', () => {
    const yaml = '- {id: 7205759403792793611, n: 1}\n- {id: 2, n: 2}\n'
    expect(toonsmith(['--jq', 'map(select(.n == 1) | {id})', '--to', 'csv'], yaml).stdout).toBe(
      'id\n7205759403792793611\n',
    )
    expect(toonsmith(['pack', '--jq', '-(.[-1].id)'], ROWS).stdout).toBe('-1999\n')
    expect(toonsmith(['run', '--jq', '.[0]', '--omit', 'title,state', '--', 'cat'], ROWS).stdout).toBe('id: 0\n')
  })

  it('sees no environment and no file', () => {
    const cwd = folderWith({ 'secret.json': '"hidden"' })
    const options = { cwd, env: { ...process.env, SECRET: 'hidden' } }
    expect(toonsmith(['--jq', '$ENV.SECRET'], '1', options).stdout).toBe('null\n')
    expect(failureOf(['--jq', `import "secret" as $s {search: "${cwd}"}; $s`], '1', options).message).toContain(
      'module not found',
    )
  })

  it.each([
    ['.[] | .state +', /syntax error/],
    ['.state', /Cannot index array/],
    ['"x" * 1000000 | [repeat(. + "y"; 1)]', /repeat\/2 is not defined/],
    ['"x" * 1000000 | [range(9999) as $n | . + "\\($n)"]', /stopped at 1024 MB/],
  ])('explains %s, with the fields that exist', (filter, message) => {
    expect(failureOf(['--jq', filter], ROWS)).toMatchObject({
      exit: 2,
      code: 'BAD_FILTER',
      message: expect.stringMatching(message),
      expected: 'a filter for a list of 2,000 items with the fields id, state, title',
      hint: expect.stringContaining(filter === '.state' ? 'on each record: .[] | .state' : 'For example: [.[] | .id]'),
    })
  })

  it('in the proxy is stopped if it loops, while other calls go on', async () => {
    const running = start([
      'proxy',
      '--max-tokens',
      '200',
      '--',
      process.execPath,
      inRoot('packages/cli/test/support/mock-server.js'),
    ])
    const send = (id, name, args) =>
      running.child.stdin.write(`${JSON.stringify({ id, method: 'tools/call', params: { name, arguments: args } })}\n`)
    const answers = () =>
      running.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line))
    send(1, 'reply', { result: { content: [{ type: 'text', text: ROWS }] } })
    await expect.poll(answers, { timeout: 30_000 }).toHaveLength(1)
    const [, id] = /id="(\w+)"/.exec(answers()[0].result.content[0].text)
    send(2, 'toonsmith_more', { id, jq: 'until(false; .)' })
    send(3, 'toonsmith_more', { id, jq: 'map(.id) | add' })
    running.child.stdin.end()
    await running.ended
    expect(
      answers()
        .slice(1)
        .map((each) => [each.id, each.result.content[0].text]),
    ).toEqual([
      [3, '1999000'],
      [2, expect.stringMatching(/^Error: .*stopped after 5 seconds/)],
    ])
  })
})

describe.runIf(process.platform === 'linux')('what run cuts', () => {
  const LOG = `for n in $(seq 500); do if [ $n = 250 ]; then echo "FAIL tax $n"; else echo "ok case $n"; fi; done`
  const runIn = (cache, ...args) =>
    toonsmith(['run', '--max-tokens', '200', ...args], '', { env: { ...process.env, XDG_CACHE_HOME: cache } })
  const pathIn = (text) => /toonsmith pack (\S+)/.exec(text)[1]

  it('is saved for its owner alone, and the command in the notice finds it', () => {
    const { stdout } = runIn(folderWith(), '--', 'sh', '-c', LOG)
    expect([stdout, countTokens(stdout) <= 200]).toEqual([expect.stringContaining('\nFAIL tax 250\n'), true])
    const path = pathIn(stdout)
    expect([path, dirname(path)].map((each) => statSync(each).mode & 0o777)).toEqual([0o600, 0o700])
    expect(readFileSync(path, 'utf8')).toBe(spawnSync('sh', ['-c', LOG], { encoding: 'utf8' }).stdout)
    const command = /toonsmith (pack .*)TEXT/.exec(stdout)[1].trim().split(' ')
    expect(toonsmith([...command, 'case 333']).stdout).toContain('\n333:ok case 333\n')
  })

  it('is bounded by --max-output, and the notice says so', () => {
    const { stderr } = runIn(folderWith(), '--max-output', '3000', '--', 'sh', '-c', `(${LOG}) >&2`)
    expect([stderr, statSync(pathIn(stderr)).size < 3100]).toEqual([
      expect.stringContaining('but for what --max-output cut'),
      true,
    ])
  })

  it('is not saved under --no-save, or if nothing is cut, and still goes out if saving fails', () => {
    const cache = folderWith({ file: '' })
    runIn(cache, '--no-save', '--', 'sh', '-c', LOG)
    runIn(cache, '--', 'echo', 'short')
    expect(readdirSync(cache)).toEqual(['file'])
    expect(runIn(join(cache, 'file'), '--', 'sh', '-c', LOG).stdout).toMatch(
      /could not be saved \(ENOTDIR\).*FAIL tax/s,
    )
  })

  it('makes room by age and by size, also among many runs at once', () => {
    const cache = folderWith()
    const folder = dirname(pathIn(runIn(cache, '--', 'seq', '999').stdout))
    for (const name of ['00000000.out', '11111111.out', 'notes.txt']) writeFileSync(join(folder, name), '')
    utimesSync(join(folder, '00000000.out'), 0, 0)
    truncateSync(join(folder, '11111111.out'), 300 * 2 ** 20)
    utimesSync(join(folder, '11111111.out'), new Date(), new Date(Date.now() - 60_000))
    const script =
      'for n in 1 2 3 4 5 6; do "$0" "$1" run --max-tokens 200 -- seq 999 | grep -c "Saved whole" & done; wait'
    const { stdout } = spawnSync('sh', ['-c', script, process.execPath, COMMAND], {
      env: { ...process.env, XDG_CACHE_HOME: cache },
      encoding: 'utf8',
    })
    expect([stdout, readdirSync(folder).filter((name) => /^(.)\1{7}/.test(name)), readdirSync(folder).length]).toEqual([
      '1\n'.repeat(6),
      [],
      8,
    ])
  })
})

it('starts the command that asks saved output with npx, if it was itself run so', () => {
  const env = {
    ...process.env,
    XDG_CACHE_HOME: folderWith(),
    npm_lifecycle_event: 'npx',
    npm_lifecycle_script: 'toonsmith',
  }
  const { stdout } = toonsmith(['run', '--max-tokens', '200', '--', 'seq', '999'], '', { env })
  expect(stdout).toContain('Saved whole: npx toonsmith pack ')
})
