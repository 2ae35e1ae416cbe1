import { writeAs } from 'toonsmith/formats'
import { printable } from '../failure/caret-excerpt.js'
import { textTable } from '../io/text-table.js'
import { CHART_STYLE, type Chart, inlineSvg } from './chart.js'
import { escapeMarkup } from './escape-markup.js'

/** A cell is text, or text with a small graphic before it, which Markdown leaves out. */
export type Cell = string | { text: string; graphic: string }

/** A report as plain data, which prints as HTML, as Markdown or for a terminal. All strings but `graphic` are text. */
export type Block =
  | { heading: string }
  | { text: string; aside?: boolean }
  | { code: string }
  | { columns: string[]; rows: Cell[][] }
  /** Several charts are small multiples. */
  | { charts: Chart[] }

export interface Report {
  title: string
  blocks: Block[]
}

const PAGE_STYLE = `
:root { color-scheme: light dark }
body { margin: 0 auto; max-width: 52rem; padding: 2rem 1rem 4rem; font: 1rem/1.5 Georgia, 'Times New Roman', serif; background: #fffff8; color: #1b1b1b }
h1 { font-size: 1.7rem; font-weight: normal; line-height: 1.25 }
h2 { font-size: 1.25rem; font-weight: normal; font-style: italic; margin: 2.6rem 0 .4rem }
h1, h2, p { overflow-wrap: anywhere; max-width: 42rem }
.aside, th, figcaption { color: #5f5f5a; font-size: .85rem }
p.aside { margin: .3rem 0 }
.charts { max-width: 46rem; display: grid; gap: 1rem 2rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 15rem), 1fr)) }
figure { margin: .6rem 0 } figcaption { margin-bottom: .3rem }
pre { font: .8rem/1.45 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; padding-left: 1rem; border-left: 1px solid #9a9a94 }
.scroll { overflow-x: auto; margin: 1rem 0 }
table { border-collapse: collapse; font: .85rem/1.3 system-ui, sans-serif; font-variant-numeric: tabular-nums }
th { font-weight: normal; border-bottom: 1px solid #9a9a94; vertical-align: bottom }
th, td { padding: .2rem .9rem .2rem 0; text-align: left; vertical-align: baseline }
td span { display: flex; justify-content: space-between; align-items: baseline; gap: .4rem } td svg { flex: none }
.number { text-align: right } td.number { white-space: nowrap }
@media (max-width: 34rem) {
  table { width: 100% } table, th { font-size: .78rem } th, td { padding-right: .4rem } td svg { display: none } td span { display: block }
  .stacked, .stacked tbody { display: block } .stacked tr:first-child { display: none }
  .stacked tr { display: flex; flex-wrap: wrap; column-gap: .5rem; border-bottom: 1px solid #9a9a9455; padding: .15rem 0 }
  .stacked td { box-sizing: border-box; overflow-wrap: anywhere } .stacked td:empty { display: none } .stacked td.number { white-space: normal; text-align: left }
  .stacked td:first-child { flex: 0 0 100%; padding-bottom: 0; font-weight: 600 }
  .stacked td + td::before { content: attr(data-head); display: block; opacity: .7; font-size: .7rem }
}
@media (prefers-color-scheme: dark) { body { background: #161616; color: #e4e4de } .aside, th, figcaption { color: #a5a59f } }`

const textOf = (cell: Cell): string => (typeof cell === 'string' ? cell : cell.text)

const contentOf = (cell: Cell): string =>
  typeof cell === 'string' ? escapeMarkup(cell) : `<span>${cell.graphic}${escapeMarkup(cell.text)}</span>`

function htmlOf(block: Block): string {
  if ('heading' in block) return `<h2>${escapeMarkup(block.heading)}</h2>`
  if ('text' in block) return `<p${block.aside ? ' class="aside"' : ''}>${escapeMarkup(block.text)}</p>`
  if ('code' in block) return `<pre>${escapeMarkup(block.code)}</pre>`
  if ('charts' in block) {
    const figures = block.charts.map(
      (chart) => `<figure><figcaption>${escapeMarkup(chart.caption)}</figcaption>${inlineSvg(chart)}</figure>`,
    )
    return `<div class="charts">${figures.join('')}</div>`
  }
  const kinds = block.columns.map((_, at) =>
    at > 0 && block.rows.every((row) => /^(?:[-+≠\d]|$)/.test(textOf(row[at]))) ? ' class="number"' : '',
  )
  const line = (tag: string, cells: Cell[]): string =>
    `<tr>${cells.map((cell, at) => `<${tag}${kinds[at]}${isWide && tag === 'td' && at > 0 ? ` data-head="${escapeMarkup(block.columns[at])}"` : ''}>${contentOf(cell)}</${tag}>`).join('')}</tr>`
  // On a phone, a row that would not fit has its name on a line of its own, and below it each figure with its heading.
  const isWide = block.columns.length > 4 || block.rows.some(([name]) => textOf(name).length > 24)
  const layout = isWide ? ' class="stacked"' : ''
  return `<div class="scroll"><table${layout}>${line('th', block.columns)}\n${block.rows.map((row) => line('td', row)).join('\n')}</table></div>`
}

/** One file with no scripts and nothing to fetch. */
export function toHtml({ title, blocks }: Report): string {
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title><style>${PAGE_STYLE}${CHART_STYLE}</style>
<h1>${escapeMarkup(title)}</h1>
${blocks.map(htmlOf).join('\n')}
</html>
`
}

/** The table writer knows how to keep text from becoming markup, so a sentence borrows a cell of it. */
function escapeMarkdown(text: string): string {
  return writeAs('markdown', [{ text }]).split('\n')[2].slice(2, -2)
}

/** The fence is longer than any run of backticks inside it. */
function fenced(code: string): string {
  const fence = '`'.repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  return `${fence}text\n${code}\n${fence}`
}

/** `linkTo` gives the address of a chart's SVG file; without it, charts are left out. */
export function toMarkdown({ title, blocks }: Report, linkTo?: (chart: Chart) => string): string {
  const parts = blocks.map((block) => {
    if ('code' in block) return fenced(block.code)
    if ('heading' in block) return `## ${escapeMarkdown(block.heading)}`
    if ('text' in block) return escapeMarkdown(block.text)
    if ('charts' in block)
      return linkTo
        ? block.charts.map((chart) => `![${escapeMarkdown(chart.caption)}](${linkTo(chart)})`).join('\n')
        : ''
    const rows = [block.columns, block.columns.map(() => '---'), ...block.rows]
    return rows.map((row) => `| ${row.map((cell) => escapeMarkdown(textOf(cell))).join(' | ')} |`).join('\n')
  })
  return `${[`# ${escapeMarkdown(title)}`, ...parts.filter(Boolean)].join('\n\n')}\n`
}

/** Without charts. A blank line stands before each heading, and before a table above the first. */
export function toText({ title, blocks }: Report): string {
  const parts = blocks.flatMap((block, at) => {
    if ('heading' in block) return `\n${printable(block.heading)}`
    if ('text' in block) return printable(block.text)
    if ('code' in block) return block.code.split('\n').map((line) => `  ${printable(line)}`)
    if ('charts' in block) return []
    const table = textTable([block.columns, ...block.rows.map((row) => row.map(textOf))])
    return blocks.slice(0, at).some((each) => 'heading' in each) ? table : `\n${table}`
  })
  return `${[printable(title), ...parts].join('\n')}\n`
}
