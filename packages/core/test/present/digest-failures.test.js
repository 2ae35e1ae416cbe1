import fc from 'fast-check'
import { pack } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { runs } from '../support/arbitraries.js'

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n))
const name = (n) => `${['User', 'Order', 'Cart', 'Tax', 'Mail'][n % 5]}Case${(n * 7919).toString(36)}`
const digest = (lines, options) => pack(`${lines.flat().join('\n')}\n`, { maxTokens: 1000, fold: true, ...options })
const clock = (n) => new Date(Date.UTC(2026, 11, 25, 7) + n * 137).toISOString()
const setUp = (count) => times(count, (n) => `Installing ${name(n).toLowerCase()} ${n % 9}.${n % 7}.0`)

describe('a log with any share of failures', () => {
  const FORMATS = {
    access: {
      kinds: ['" 500 ', '" 503 '],
      line: (n, kind = '" 200 ', long) =>
        `10.0.${n % 7}.${n % 200} - - [25/Dec/2026:${clock(n).slice(11, 19)} +0000] "${n % 3 ? 'GET' : 'POST'} /${name(n)}?q=${long} HTTP/1.1${kind}${n % 900} "-" "curl/8"`,
    },
    json: {
      kinds: ['"msg":"disk full","level":"error"', '"msg":"lock lost","level":"fatal"'],
      line: (n, kind = '"msg":"stored","level":"info"', long) =>
        `{"time":"${clock(n)}","job":${n},"note":"${long}",${kind}}`,
    },
    text: {
      kinds: ['ERROR cannot reach the queue', 'ERROR quota is used up'],
      line: (n, kind = 'INFO sent to the queue', long) => `${clock(n)} ${kind} for job ${n} ${long}`,
    },
    run: {
      kinds: [' FAILED'],
      line: (n, kind = ' PASSED', long) => `tests/test_all.py::test_${name(n)}[${long}]${kind} [${n % 100}%]`,
    },
  }
  const logs = fc.record({
    format: fc.constantFrom(...Object.keys(FORMATS)),
    every: fc.constantFrom(1, 2, 3, 10, 100, 1000),
    from: fc.nat(999),
    length: fc.constantFrom(0, 40, 480, 3000),
  })

  it('shows each kind, and counts each failing line once, under its own kind', () => {
    const property = fc.property(logs, ({ format, every, from, length }) => {
      const { kinds, line } = FORMATS[format]
      const failing = times(1000, (n) => n).filter((n) => n % every === from % every)
      const kindOf = (n) => (failing.includes(n) ? kinds[Number(n === failing[7]) % kinds.length] : undefined)
      const given = times(1000, (n) => line(n, kindOf(n), 'x'.repeat(length)))
      const shown = digest(given).payload.split('\n')
      for (const kind of [...kinds, undefined]) {
        const isOfKind = (text) => (kind ? text.includes(kind) : !kinds.some((each) => text.includes(each)))
        const counted = shown.map((text, at) => (isOfKind(shown[at - 1] ?? '') && /^\[(\d+) more/.exec(text)?.[1]) || 0)
        const sum = counted.reduce((total, count) => total + Number(count), 0)
        if (kind === undefined) expect(sum).toBe(0)
        else expect(shown.filter((text) => isOfKind(text)).length + sum).toBe(given.filter(isOfKind).length)
      }
    })
    fc.assert(property, runs(60))
  })
})

describe.each([
  [
    'whose status follows its messages',
    (test, why) => [
      `=== RUN   Test${test}`,
      ...(why ? [`    db_test.go:${test.length}: ${why}`] : []),
      `--- ${why ? 'FAIL' : 'PASS'}: Test${test} (0.00s)`,
    ],
    () => ['FAIL', 'FAIL\tex.com/db\t0.2s'],
  ],
  [
    'that says the same place for all',
    (test, why) => [
      `[ RUN      ] Db.${test}`,
      ...(why ? ['unknown file: Failure', `C++ exception with description "${why}" thrown in the test body.`] : []),
      `[  ${why ? 'FAILED' : '    OK'}  ] Db.${test} (0 ms)`,
    ],
    () => ['[  PASSED  ] 379 tests.', ' 21 FAILED TESTS'],
  ],
  [
    'that gives its messages at the end',
    (test, why) => [`test db::${test} ... ${why ? 'FAILED' : 'ok'}`],
    (failures) => [
      '\nfailures:\n',
      ...failures.map(
        ([test, why]) => `---- db::${test} stdout ----\n\nthread 'db::${test}' panicked at src/db.rs:9:5:\n${why}\n`,
      ),
      'test result: FAILED. 379 passed; 21 failed; 0 ignored',
    ],
  ],
])('18 tests with one cause and three with others, from a runner %s', (_, step, end) => {
  const OTHERS = { 301: 'total is 1249, want 1250', 340: 'no route to shard seven', 377: 'the cart was empty' }
  const why = (n) => OTHERS[n] ?? (n >= 20 && n < 38 ? 'the pool is closed' : undefined)
  const failures = times(400, (n) => [name(n), why(n)]).filter(([, reason]) => reason)
  const { text } = digest([...times(400, (n) => step(name(n), why(n))), end(failures)])

  it.each(['the pool is closed', ...Object.values(OTHERS)])('shows "%s"', (message) => expect(text).toContain(message))

  it('names the 17 others on one line', () => {
    const line = /^\[17 more like this: .*/m.exec(text)?.[0]
    for (let n = 21; n < 38; n++) expect(line).toContain(name(n))
  })
})

describe('a failing exit', () => {
  it('shows the lines before it, though none has a word of failure, and fills its budget', () => {
    const { text, tokens } = digest([setUp(400), 'No Rakefile found', 'The command "rake" exited with 1.'])
    expect(text).toContain('No Rakefile found\nThe command "rake" exited with 1.')
    expect(tokens).toBeGreaterThan(900)
  })

  it('outweighs harmless errors long before it, and the cleaning up after it', () => {
    const probes = times(
      90,
      (n) => `probe.c:5: error: ${name(n).slice(0, 3)}${'abcdefghijklmnopqr'[n % 18]} is missing`,
    )
    const crash = ['./run.sh: line 4: 812 Killed   ./server', 'Process completed with exit code 137.']
    expect(digest([probes, setUp(600), crash, setUp(300)]).text).toContain(crash.join('\n'))
  })
})

it('shows an error that came once beside one that came 199 times', () => {
  const errors = times(200, (n) => (n === 120 ? 'Error: the licence has expired' : 'Error: connection refused'))
  const { text } = digest([setUp(300), errors, setUp(300)], { maxTokens: 300 })
  expect(text).toContain('Error: the licence has expired')
  expect(text).toContain('Error: connection refused\n[198 more like this')
})

it('keeps the place that follows a message', () => {
  const error = ['Error: Undefined variable', '        on line 98 of x.sass']
  expect(digest([setUp(300), error, setUp(300)]).text).toContain(error.join('\n'))
})

describe.each([
  ['a time on every line', (line, n) => `${clock(n)} ${line}`, /\d\d:\d\d:/],
  ['a job, a step and a time', (line, n) => `build\tRun tests\t${clock(n)} ${line}`, /Run tests/],
  ['a label on every line', (line) => `web_1  | ${line}`, /web_1/],
  ['marks that are erased', (line, n) => `ci_fold:start:step${n}\r\x1b[0K${line}`, /ci_fold/],
  ['colours saved as characters', (line) => line.replace(/PASSED|FAILED/, '^[[32m$&^[[0m'), /\^\[/],
])('%s', (_, dress, noise) => {
  const run = [
    ...times(600, (n) => `tests/test_all.py::test_${name(n)} ${n === 250 ? 'FAILED' : 'PASSED'}`),
    '1 failed, 599 passed in 2.1s',
  ]

  it.each([true, false])('neither hides the failure nor takes the budget, with fold: %s', (fold) => {
    const { payload } = digest(run.map(dress), { fold })
    expect(payload).toContain(run[250])
    expect(payload).not.toMatch(noise)
  })
})

it('is not led by passing tests with Error in their names', () => {
  const suite = (n) => [`  ${name(n)}Error`, `    ✓ throws ${name(n)}Error: when it failed`]
  const { text } = digest(
    [...times(300, suite), '    ✗ adds tax\n      expected 1249 to be 1250', ...times(300, suite)],
    { maxTokens: 120 },
  )
  expect(text).toContain('✗ adds tax\n      expected 1249 to be 1250')
})

it('finds a failure among Chinese lines that differ in their words', () => {
  const words = ['北京仓库', '上海门店', '客户资料', '订单记录', '库存数量', '物流信息', '财务报表']
  const line = (n) => `${words[n % 7]}的${words[(n >> 2) % 7]}与${words[(n >> 4) % 7]}以及${words[(n >> 6) % 7]}已经`
  const { text } = digest(times(1800, (n) => line(n) + (n === 1234 ? '同步失败' : '同步完成')))
  expect(text).toContain(`${line(1234)}同步失败`)
})

it('shows the one failing count among forty', () => {
  const crate = (n) => [
    `     Running unittests (target/debug/deps/${name(n)})`,
    ...times(9, (test) => `test ${name(test + n)} ... ok`),
    n === 17 ? 'test result: FAILED. 9 passed; 1 failed' : 'test result: ok. 9 passed; 0 failed',
  ]
  expect(digest(times(40, crate), { maxTokens: 200 }).text).toContain('test result: FAILED. 9 passed; 1 failed')
})

it.each([
  [
    'on the next line',
    ["thread 'main' panicked at src/db.rs:9:5:", 'the pool is closed'],
    ["thread 'main' panicked at src/db.rs:9:5:", 'no route'],
  ],
  [
    'before the same routine',
    ['ERROR the disk is full', 'Retrying in a while'],
    ['ERROR the lock is lost', 'Retrying in a while'],
  ],
])('does not take two failures for one, where their messages stand %s', (_, often, once) => {
  const { text } = digest([times(300, (n) => (n === 150 ? once : often)).flat(), setUp(300)], { maxTokens: 200 })
  expect(text).toContain(once.join('\n'))
  expect(text).not.toContain('299 more')
})

it('does not take a number in the path of a request for its status', () => {
  const log = times(1000, (n) => `${clock(n)} "GET /maps/lake-${n}.svg HTTP/1.1" 200 512`)
  expect(digest(log).text).not.toContain('like this')
})

describe('folding', () => {
  const fold = (text) => pack(text, { fold: true }).payload

  it.each([
    ['Applying (30/30)\r\x1b[KDone\n', 'Done\n'],
    ['\x1b]0;deploy\x07⠋ Resolving\x1b[2K\x1b[1G⠙ Fetching\x1b[2K\x1b[1GDone\n', 'Done\n'],
    ['Waiting for the lock\rDone\x1b[K\r\n', 'Done\r\n'],
  ])('leaves of %j what the screen would show', (given, shown) => expect(fold(given)).toBe(shown))

  it('says the folders of paths with spaces once', () => {
    const paths = times(60, (n) => `Shared Drives/Finance and Legal/notes of the ${name(n)} meeting.md\n`).join('')
    expect(fold(paths)).toContain('~[60] Shared Drives/Finance and Legal/{}\n')
  })
})
