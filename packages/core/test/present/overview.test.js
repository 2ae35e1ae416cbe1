import { countTokens } from 'toonsmith/tokens'
import { pack } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { corpusFiles } from '../support/corpus.js'

const overview = (value, maxTokens = 1000) => pack(value, { keep: 'overview', maxTokens }).text
const list = (length, record) => Array.from({ length }, (_, n) => record(n))
const prose = (n) => `Report ${n} says that ${list(40, (at) => ((n + 1) * (at + 7) * 7919).toString(36)).join(' ')}.`
const issue = (n) => ({
  body: prose(n),
  id: 4100 + n * 7,
  title: `Case ${(n * 7919).toString(36)}`,
  state: n % 3 ? 'open' : 'closed',
  favicon: `https://img.example/${n}.png`,
  url: `https://git.example/i/${n}`,
  created_at: new Date(n * 987_654_321).toISOString(),
  reviewers: [],
  ...(n % 2 && { due: n }),
  user: { login: `dev${n % 4}` },
})
const issues = list(30, issue)

describe('the outline', () => {
  const lines = overview({ total: 30, data: { issues } }, 1500).split('\n')

  it.each([
    'overview of 30 issues',
    '.: {total=30}',
    '.data.issues[]: 30 items',
    '  .reviewers: always []',
    '  .due: in 15, all differ, 1 at [1] to 29 at [29]',
    '  .created_at: all differ, "1970-01-01T00:00:00.000Z" at [0] to "1970-11-28T12:06:15.309Z" at [29]',
    '  .user.login: "dev0" 8, "dev1" 8, "dev2" 7, "dev3" 7',
  ])('has the line %j', (line) => expect(lines.filter((each) => each.startsWith(line))).toHaveLength(1))

  it('does not repeat what the rows show', () =>
    expect(lines.filter((line) => /^ +\.(?:id|title)\b/.test(line))).toEqual([]))

  it("loses statistics before depth, and the records' own names last", () => {
    const wide = list(200, (n) => ({
      ...Object.fromEntries(list(30, (at) => [`own${at}`, (n * at * 7919) % 1000])),
      inner: Object.fromEntries(list(40, (at) => [`deep${at}`, n % (at + 2)])),
    }))
    const [small, middling] = [200, 420].map((budget) => overview(wide, budget))
    expect(small).toContain('.own29')
    expect(small).not.toContain('.deep39')
    expect(middling).toContain('.deep39')
    expect(middling).not.toMatch(/\.deep39: /)
  })

  it('takes about 1,000 tokens at most, however large the budget', () => {
    const wide = list(3000, (n) => Object.fromEntries(list(150, (at) => [`field${at}`, (n * at * 7919) % 1000])))
    expect(countTokens(overview(wide, 8000).split('the first')[0])).toBeLessThan(1060)
  })
})

describe('the rows', () => {
  it.each([
    [1500, '.id,.title,.state,.url', '4107,Case 63z,open,https://git.example/i/1'],
    [600, '.id,.title,.state', '4107,Case 63z,open'],
    [440, '.id,.title', '4107,Case 63z'],
  ])('in %i tokens give %s of every record', (budget, header, row) => {
    const [, rows] = overview(issues, budget).split(`all 30 items, as ${header}:\n`)
    expect(rows.split('\n')).toHaveLength(30)
    expect(rows.split('\n')[1]).toBe(row)
  })

  it('are the first three, with long values shortened, where not all fit', () => {
    expect(overview(list(900, issue), 1500)).toMatch(
      /\nthe first 3 of 900:\n(?:\{body="Report \d says that [^"]+"…,id=41\d\d,.*\}\n?){3}$/,
    )
  })

  it.each(['orderId', 'Auftrag', 'x'])('find an id that is named %s', (key) => {
    const orders = list(30, (n) => ({ note: prose(n), size: n % 4, [key]: `A-${n * 37}`, label: `Order of ${n}` }))
    expect(overview(orders)).toContain(`all 30 items, as .${key},.label:\nA-0,Order of 0\nA-37,`)
  })

  it('have the keys of a map', () => {
    const byKey = Object.fromEntries(list(40, (n) => [`pkg-${n}`, { note: prose(n), title: `Package ${n}` }]))
    expect(overview(byKey)).toContain('as its key,.title:\npkg-0,Package 0\n')
  })

  it('have the records of an inner list that is most of the data', () => {
    const stage = (n, at) => ({ stageId: `s${n}-${at}`, label: `Stage ${n} ${at}`, note: prose(n * 3 + at) })
    const pipelines = list(5, (n) => ({
      pipelineId: `p${n}`,
      label: `Pipe ${n}`,
      stages: list(3, (at) => stage(n, at)),
    }))
    expect(overview(pipelines)).toContain('under each, .stages[] as .stageId,.label:\np0,Pipe 0\n  s0-0,Stage 0 0\n')
  })
})

describe('what stands out', () => {
  const report = (usual, rare, key) => ({
    suites: list(4, (suite) => ({
      file: `test/${suite}.js`,
      tests: list(32, (n) => {
        const fails = suite === 2 && n === 9
        const more = fails ? ['expected 4512 but got 4215'] : []
        return { title: `case ${suite} ${n} ${prose(n).slice(14, 60)}`, [key]: fails ? rare : usual, more }
      }),
    })),
  })

  it.each([
    ['passed', 'failed', 'status'],
    ['grün', 'rot', 'Ampel'],
    [true, false, 'ok'],
  ])('is the one record that is not %j, with its name and message', (usual, rare, key) => {
    expect(overview(report(usual, rare, key), 300)).toMatch(
      new RegExp(
        `\\n\\.suites\\[2\\]\\.tests\\[9\\]: \\.${key}="?${rare}"? \\(1 of 128\\), .*case 2 9.*expected 4512 but got 4215`,
      ),
    )
  })

  it('is a record with an error that the others lack', () => {
    const jobs = list(300, (id) => ({ id, note: prose(id), ...(id === 170 && { error: 'The disk is full' }) }))
    expect(overview(jobs, 400)).toContain('.[170]: .error="The disk is full" (1 of 300), .id=170')
  })
})

it('shows the short values of one large object, and the keys of the rest', () => {
  const fields = list(12, (n) => [`part${n}`, { first: prose(n), second: list(30, (at) => n * at * 7919) }])
  const text = overview({ name: 'atlas', stars: 7, ...Object.fromEntries(fields) }, 300)
  expect(text).toContain('.: {name="atlas",stars=7}')
  for (const [key] of fields) expect(text).toContain(`.${key}`)
})

it.each([
  ['one long text', { id: 1, body: list(40, prose).join(' ') }],
  ['a plain list', list(900, (n) => `file-${n * 7919}.txt`)],
])('is a page for %s, which has no shape to tell of', (_, value) => {
  expect(overview(value, 300)).toBe(pack(value, { maxTokens: 300, keep: 'start' }).text)
})

it('leaves a result that fits as it is, and gives whole records for an offset', () => {
  expect(overview(issues, pack(issues).tokens)).toBe(pack(issues).text)
  expect(pack(issues, { keep: 'overview', maxTokens: 600, offset: 0 }).text).toMatch(/^showing 1–\d of 30/)
})

it.each(corpusFiles('json'))('keeps $name within any budget, with no husk or name to decode', ({ text }) => {
  const { tokens } = pack(JSON.parse(text), { legend: false })
  expect(pack(JSON.parse(text), { keep: 'overview', maxTokens: tokens }).truncated).toBe(false)
  for (const budget of [150, 500, 1500].filter((each) => each < tokens)) {
    const shown = overview(JSON.parse(text), budget)
    expect(countTokens(shown)).toBeLessThanOrEqual(budget)
    if (shown.startsWith('overview')) expect(shown).not.toMatch(/§|\{\},\{\}/)
  }
})
