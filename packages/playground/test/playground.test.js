import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { readAs } from 'toonsmith/formats'
import { countTokens } from 'toonsmith/tokens'
import { pack, packText } from 'toonsmith/tools'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { inRoot } from '../../../bench/src/locations.ts'
import { buildPlayground } from '../../../scripts/playground/build.js'
import { folderWith, records, toonsmith } from '../../cli/test/support/command.js'

const executablePath = process.env.CHROMIUM ?? spawnSync('which', ['chromium'], { encoding: 'utf8' }).stdout?.trim()
const ROWS = JSON.stringify(records(40), null, 2)
const MANY = JSON.stringify(records(200).map((record) => ({ ...record, size: record.id * 7919, rank: record.id % 7 })))
const LOG = Array.from({ length: 60 }, (_, at) => `tests/test_orders.py::test_${at} PASSED [${at}%]\n`).join('')
let browser
let folder

/** Each test also checks that the page raised no error and asked for nothing but itself. */
async function openPage(options) {
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options })
  const page = await context.newPage()
  const address = pathToFileURL(join(folder, 'index.html')).href
  const surprises = []
  page.on('pageerror', (error) => surprises.push(error))
  page.on('console', (message) => surprises.push(message.text()))
  context.on(
    'request',
    (request) => request.url() === address || request.url().startsWith('blob:') || surprises.push(request.url()),
  )
  onTestFinished(async () => {
    await context.close()
    expect(surprises).toEqual([])
  })
  await page.goto(address)
  // In the page, since Playwright's own waiting looks only twice a second.
  const shown = (id) =>
    page.evaluate(async (name) => {
      while (!document.querySelector('main[aria-busy=false]')) await new Promise((resolve) => setTimeout(resolve, 10))
      return document.getElementById(name).textContent
    }, id)
  const paste = async (text) => {
    await page.evaluate((all) => navigator.clipboard.writeText(all), text)
    await page.click('#clear')
    await page.keyboard.press('ControlOrMeta+V')
  }
  await shown('finding')
  return { page, shown, paste }
}

/** The command and the code that the page offers must give the text that it shows. */
async function expectRecipesToAgree({ shown }, input) {
  const [output, command, code] = [await shown('output'), await shown('command'), await shown('code')]
  const script = `npx() { shift; node '${inRoot('packages/cli/dist/toonsmith.cjs')}' "$@"; }; ${command}`
  const printed = execFileSync('sh', ['-c', script], { cwd: folderWith({ 'output.txt': input }), encoding: 'utf8' })
  const run = new Function('readAs', 'pack', 'packText', 'output', `${code.replace(/^import.*/gm, '')}\nreturn text`)
  expect([printed.trimEnd(), run(readAs, pack, packText, input)]).toEqual([output.trimEnd(), output])
  return output
}

describe.skipIf(!executablePath)('the playground, in Chromium', () => {
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'toonsmith-playground-'))
    await buildPlayground(join(folder, 'index.html'))
    browser = await chromium.launch({
      executablePath,
      args: ['--disable-background-networking', '--disable-component-update'],
    })
  })
  afterAll(async () => {
    await browser?.close()
    rmSync(folder, { recursive: true })
  })

  it('finds a saving in every sample', async () => {
    const { page, shown } = await openPage()
    const findings = []
    for (const button of await page.locator('#samples button').all()) {
      await button.click()
      findings.push(await shown('finding'))
    }
    expect(new Set(findings.filter((finding) => /\d\d% fewer$/.test(finding))).size).toBe(5)
  })

  it.each([
    ['compact JSON', ROWS],
    ['TOON', ROWS],
    ['dense', ROWS],
    ['dense', 'id,city\n7205759403792793611,Oslo\n2,Rome\n3,Bern\n'],
    ['folded', LOG],
  ])('shows %s with its tokens, their boundaries, and how to get the same', async (name, input) => {
    const playground = await openPage()
    const { page, paste } = playground
    await paste(input)
    await playground.shown('finding')
    await page.getByRole('radio', { name }).check()
    const printed = await expectRecipesToAgree(playground, input)
    const tokens = countTokens(printed.replace(/\n$/, ''))
    const row = await page.textContent('#notations tr:has(:checked)')
    expect([row, await page.locator('#output span').count()]).toEqual([
      name + tokens.toLocaleString('en-US'),
      countTokens(printed),
    ])
  })

  it('leaves out an unticked field and keeps a budget, by keyboard alone', async () => {
    const playground = await openPage()
    const { page, paste, shown } = playground
    const input = ROWS.replaceAll('"state"', `"it's, a $state"`)
    await page.selectOption('#keep', 'start')
    await paste(input)
    const tabTo = async (id) => {
      await shown('finding')
      for (let presses = 0; (await page.evaluate(() => document.activeElement.id)) !== id; presses++) {
        expect(presses).toBeLessThan(30)
        await page.keyboard.press('Tab')
      }
    }
    await tabTo('choice-dense')
    for (const _ of ['toon', 'json']) {
      await page.keyboard.press('ArrowUp')
      await shown('finding')
    }
    await tabTo('field-0')
    await page.keyboard.press('Space')
    await tabTo('budget')
    await page.keyboard.type('200')
    const output = await expectRecipesToAgree(playground, input)
    expect(output).toMatch(/^fields left out: .*\$state.*\nshowing 1–\d+ of 40 items.*\n\[\{"id"/)
    expect(countTokens(output)).toBeLessThanOrEqual(200)
    await tabTo('copy-output')
    await page.keyboard.press('Enter')
    await page.getByText('Copied.').waitFor()
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(output)
  })

  it('writes lines from a template, and cuts text as it came', async () => {
    const playground = await openPage()
    const { page, paste } = playground
    await paste(ROWS)
    await page.fill('#template', '{id}: {state}')
    expect(await expectRecipesToAgree(playground, ROWS)).toMatch(/^~lines/m)
    expect(await playground.shown('finding')).toMatch(/as lines, with fields left out$/)
    await page.fill('#template', '{id} {state} {title}')
    expect(await playground.shown('finding')).toMatch(/as lines: \d+% fewer$/)
    await page.fill('#budget', '100')
    await page.selectOption('#keep', 'start')
    await page.getByRole('radio', { name: 'as it came' }).check()
    expect(await expectRecipesToAgree(playground, ROWS)).toMatch(/^showing 1–\d+ of [\d,]+ characters/)
  })

  it('says what is wrong with a budget, a named format or a file', async () => {
    const { page, shown } = await openPage()
    await page.fill('#budget', 'many')
    expect([await shown('bad-budget'), await page.isVisible('#output')]).toEqual([
      expect.stringMatching(/such as 2000/),
      true,
    ])
    await page.fill('#budget', '0.1k')
    expect([await shown('bad-budget'), await shown('command')]).toEqual([
      '',
      expect.stringContaining('--max-tokens 100'),
    ])
    await page.fill('#budget', '2')
    expect([await shown('problem'), await page.isVisible('#output')]).toEqual([expect.stringMatching(/budget/i), false])
    await page.selectOption('#format', 'xml')
    expect(await shown('note')).toMatch(/^Line \d/)
    await page.setInputFiles('#file', {
      name: 'a.png',
      mimeType: 'image/png',
      buffer: Buffer.from('\x89PNG\0\0', 'latin1'),
    })
    await page.getByText('a.png was not opened').waitFor()
  })

  it('reads a dropped file as Windows saves it just as a clean one', async () => {
    const { page, paste, shown } = await openPage()
    const csv = 'id,city\n1,Tromsø\n2,Zürich\n3,Bern\n'
    await paste(csv)
    await page.getByRole('radio', { name: 'TOON' }).check()
    const clean = await shown('output')
    const saved = csv.replaceAll('\n', '\r\n')
    for (const [name, bytes] of Object.entries({
      wide: Buffer.from(`\ufeff${saved}`, 'utf16le'),
      marked: Buffer.from(`\ufeff${saved}`),
    })) {
      const dataTransfer = await page.evaluateHandle(
        ([content, fileName]) => {
          const transfer = new DataTransfer()
          transfer.items.add(new File([Uint8Array.from(content)], fileName))
          return transfer
        },
        [[...bytes], name],
      )
      await page.dispatchEvent('h1', 'drop', { dataTransfer })
      await page.getByText(`From ${name}.`).waitFor()
      await shown('finding')
      await page.getByRole('radio', { name: 'TOON' }).check()
      expect([await shown('output'), clean]).toEqual([clean, expect.stringContaining('Tromsø')])
    }
  })

  it('shows what the command prints for all of bench/corpus, whole and under a budget', async () => {
    const { page, shown } = await openPage()
    const copied = async () => {
      await page.click('#copy-output')
      await page.getByText('Copied.').last().waitFor()
      await shown('finding')
      return page.evaluate(() => navigator.clipboard.readText())
    }
    for (const name of readdirSync(inRoot('bench/corpus'))) {
      const path = inRoot(`bench/corpus/${name}`)
      await page.setInputFiles('#file', path)
      await page.getByText(`From ${name}.`).waitFor()
      for (const budget of ['', '300']) {
        await page.fill('#budget', budget)
        await shown('finding')
        const flags = budget ? ['--max-tokens', budget, '--keep', 'overview'] : []
        expect((await copied()).trimEnd(), name).toBe(toonsmith(['pack', path, '--fold', ...flags]).stdout.trimEnd())
      }
    }
  })

  it.each(['h1', '#input'])('replaces the sample with a paste after a click on %s, and undoes that', async (target) => {
    const { page, shown } = await openPage()
    const sample = await page.inputValue('#input')
    await page.evaluate((text) => navigator.clipboard.writeText(text), ROWS)
    await page.selectOption('#format', 'jsonc')
    await page.click(target)
    await page.keyboard.press('ControlOrMeta+V')
    expect(await page.inputValue('#input')).toBe(ROWS)
    expect(await shown('note')).toBe('Read as json.')
    await page.keyboard.press('ControlOrMeta+Z')
    expect(await page.inputValue('#input')).toBe(sample)
  })

  it('reads a file by its name, as the command does, and a later paste by its content', async () => {
    const { page, paste, shown } = await openPage()
    const pom = `<project><!-- ours -->${'<dep><id>a</id><version>1</version></dep>'.repeat(9)}</project>`
    await page.setInputFiles('#file', { name: 'pom.xml', mimeType: 'text/xml', buffer: Buffer.from(pom) })
    await page.getByText('From pom.xml.').waitFor()
    expect(await shown('finding')).toMatch(/% fewer$/)
    await paste(ROWS)
    expect(await shown('note')).toBe('Read as json.')
  })

  it('offers a template for a wrapped list with any keys, and lets no field be unticked under it', async () => {
    const playground = await openPage()
    const { page, paste, shown } = playground
    const input = JSON.stringify({
      total: 3,
      'the rows': [1, 2, 3].map((id) => ({ 名前: `n${id}`, 'full id': id * 7, more: id })),
    })
    await paste(input)
    await shown('finding')
    await page.fill('#template', (await page.getAttribute('#template', 'placeholder')).replace('such as ', ''))
    expect(await expectRecipesToAgree(playground, input)).toContain('\nn1 7\n')
    expect(await page.isDisabled('#field-0')).toBe(true)
  })

  it('has names, digests and a setting for small readers', async () => {
    const playground = await openPage()
    const { page, paste } = playground
    const input = readFileSync(inRoot('bench/corpus/gcc-diagnostics.json'), 'utf8')
    await paste(input)
    expect(await expectRecipesToAgree(playground, input)).toContain('~let')
    await page.uncheck('#names')
    const withDefaults = await expectRecipesToAgree(playground, input)
    expect(withDefaults).not.toContain('~let')
    await page.check('#small')
    expect(await expectRecipesToAgree(playground, input)).not.toBe(withDefaults)
    const log = `${LOG}FATAL: the disk is full\n${LOG}`
    await paste(log)
    await page.fill('#budget', '120')
    expect(await expectRecipesToAgree(playground, log)).toMatch(/cut\]\n.*FATAL/s)
  })

  it('refuses an unclear budget, and gives advice on broken JSON that works here', async () => {
    const { page, paste, shown } = await openPage()
    await page.fill('#budget', '2,5k')
    expect(await shown('bad-budget')).toMatch(/no budget/)
    await paste('{"a": 1, // one\n"b": 2}')
    expect(await shown('note')).toMatch(/choose jsonc under "Read as"\.$/)
    expect(await shown('note')).not.toContain('--')
    await page.selectOption('#format', 'jsonc')
    expect(await shown('note')).toMatch(/^Read as jsonc/)
  })

  it('keeps markup in the input as text', async () => {
    const { page, paste, shown } = await openPage()
    const markup = '<img src=x onerror=alert(1)></script><b>'
    await paste(JSON.stringify([1, 2, 3].map((id) => ({ id, [markup]: markup + id }))))
    expect([await shown('output'), await shown('fields')]).toEqual(Array(2).fill(expect.stringContaining(markup)))
    expect(await page.locator('img, b').count()).toBe(0)
  })

  it('counts all of a megabyte, but puts only a screenful in the page', async () => {
    const { page, paste, shown } = await openPage()
    const input = JSON.stringify(records(25_000))
    expect(input.length).toBeGreaterThan(1e6)
    await paste(input)
    expect(await shown('finding')).toContain(`${countTokens(input).toLocaleString('en-US')} tokens as it came`)
    expect((await page.inputValue('#input')).length + (await shown('output')).length).toBeLessThan(20_000)
    // The answer to an earlier input must not replace a later one's.
    await paste(input.replaceAll('open', 'ajar'))
    await paste('hello world')
    expect(await shown('finding')).toBe('2 tokens as it came')
  })

  it.each([
    ['records', MANY],
    ['a failing run', `${LOG.repeat(4)}FAILED tests/test_orders.py::test_7\n${LOG}1 failed, 300 passed\n`],
    ['prose', LOG.replaceAll('PASSED', 'was read by one of the people in the town')],
    [
      'CSV that is cheapest as it came',
      `id,name\n${records(90)
        .map(({ id }) => `${id},n${id * 37}\n`)
        .join('')}`,
    ],
  ])('gives a command and code that agree with it on %s, under every kind of cut', async (_, input) => {
    const opened = await openPage()
    const { page, paste, shown } = opened
    await paste(input)
    await expectRecipesToAgree(opened, input)
    await page.fill('#budget', '100')
    if (input === MANY) for (const id of ['#field-0', '#field-1']) await page.uncheck(id)
    for (const keep of ['overview', 'start', 'ends']) {
      await page.selectOption('#keep', keep)
      await expectRecipesToAgree(opened, input)
      expect(await shown('finding')).toMatch(/cut to the budget|a digest|an overview/)
    }
  })

  it('names a digest, and offers a question under an overview', async () => {
    const { page, paste, shown } = await openPage()
    await page.fill('#budget', '200')
    await paste(`${LOG}FAILED test_7\n${LOG}`)
    expect(await shown('finding')).toContain('as a digest')
    await paste(MANY)
    expect(await shown('question')).toBe("npx toonsmith pack output.txt --jq '. | length'")
  })

  it('obeys a small reader after a click on dense, says why, and keeps a field unticked', async () => {
    const { page, paste, shown } = await openPage()
    await paste(ROWS)
    await page.check('#choice-dense')
    await page.uncheck('#field-0')
    const path = await page.inputValue('#field-0')
    await page.check('#small')
    expect(await shown('output')).not.toContain('~dense')
    expect(await page.isVisible('#why-small')).toBe(true)
    expect(await page.isChecked(`#fields input[value='${path}']`)).toBe(false)
  })

  it('starts afresh with each new input, and keeps the text that is cleared or dragged', async () => {
    const { page, paste, shown } = await openPage()
    await page.selectOption('#format', 'csv')
    await paste('{"items":[],"total":0}')
    expect(await shown('finding')).toBe('8 tokens as it came')
    await page.keyboard.press('ControlOrMeta+V')
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer()
      dataTransfer.setData('text/plain', 'items')
      for (const type of ['dragstart', 'drop', 'dragend'])
        document.querySelector('#input').dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }))
    })
    await page.click('#clear')
    await page.keyboard.press('ControlOrMeta+Z')
    expect(await page.inputValue('#input')).toBe('{"items":[],"total":0}')
  })

  it('offers a column that is named like a year, and moves no button for a copy', async () => {
    const { page, paste, shown } = await openPage()
    await paste(JSON.stringify(records(20).map(({ id }) => ({ 2021: id, 2022: id * 7919, 2023: id + 1 }))))
    expect(await shown('fields')).toContain('2022')
    await page.locator('#copy-code').scrollIntoViewIfNeeded()
    const before = await page.locator('#copy-code').boundingBox()
    await page.click('#copy-command')
    await page.waitForSelector('text=Copied.')
    expect(await page.locator('#copy-code').boundingBox()).toEqual(before)
  })

  it.each([390, 1280])('shows reports at %i px with nothing clipped, and each figure by its heading', async (width) => {
    const cwd = folderWith()
    toonsmith(['compare', inRoot('bench/corpus'), '--report', 'files.html'], '', { cwd })
    toonsmith(
      [
        'compare',
        '--conversations',
        inRoot('examples/conversation.jsonl'),
        '--max-tokens',
        '100',
        '--report',
        'bill.html',
      ],
      '',
      { cwd },
    )
    const page = await browser.newPage({ viewport: { width, height: 800 } })
    onTestFinished(() => page.close())
    for (const file of ['files.html', 'bill.html']) {
      await page.goto(pathToFileURL(join(cwd, file)).href)
      const faults = await page.evaluate(() => {
        const clipped = [...document.querySelectorAll('html, pre, .scroll')].filter(
          (each) => each.scrollWidth > each.clientWidth,
        )
        const headless = [...document.querySelectorAll('td + td')].filter(
          (cell) =>
            cell.closest('table').rows[0].offsetHeight === 0 && getComputedStyle(cell, '::before').content === 'none',
        )
        return [...clipped, ...headless].map((each) => each.textContent.slice(0, 60))
      })
      expect(faults).toEqual([])
    }
  })

  it('fits a phone, and is dark where the phone is', async () => {
    const { page, paste, shown } = await openPage({
      viewport: { width: 360, height: 740 },
      isMobile: true,
      hasTouch: true,
      colorScheme: 'dark',
    })
    await paste(ROWS.replaceAll('title', 'unbroken'.repeat(12)))
    await shown('finding')
    expect((await page.locator('#finding').boundingBox()).y).toBeLessThan(740)
    await page.fill('#budget', '300')
    await shown('finding')
    const look = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      getComputedStyle(document.body).backgroundColor,
    ])
    expect(look).toEqual([360, 'rgb(22, 22, 22)'])
  })
})
