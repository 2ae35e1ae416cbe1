import { listNames, plural, withCommas, writeJson } from 'toonsmith/private'
import type { Audit } from 'toonsmith/reports'
import { printable } from '../failure/caret-excerpt.js'
import { textTable } from '../io/text-table.js'

const percent = (part: number, whole: number): string => (whole > 0 ? `${Math.round((100 * part) / whole)}%` : '–')

/** The answer first, then where the rest is, then the details. */
export function describeAudit(audit: Audit): string {
  return [...totalSections(audit), ...restSections(audit), toolSection(audit), ...failureSections(audit)].join('\n\n')
}

function totalSections({ totals, tools, cut }: Audit): string[] {
  const { before, after } = totals.all
  const calls = tools.reduce((sum, tool) => sum + tool.calls, 0)
  const rows = Object.entries(totals).map(([name, part]) => [
    name,
    ...[part.before, part.after].map(withCommas),
    percent(part.before - part.after, part.before),
    percent(part.after, after),
  ])
  const note =
    totals.definitions.before > 0
      ? 'Definitions are counted once for each listing; some clients send them on every turn.'
      : 'The log holds no definitions.'
  const ofCuts =
    cut.calls > 0 ? `\n${withCommas(cut.saved)} of those are on ${plural(cut.calls, 'result')} that a budget cut` : ''
  return [
    `Saved ${withCommas(before - after)} of ${withCommas(before)} tokens (${percent(before - after, before)}) over ${plural(calls, 'call')}${ofCuts}`,
    `${textTable([['', 'before', 'after', 'saved', 'of what remains'], ...rows])}\n${note}`,
  ]
}

function restSections({ unsaved, advice, totals }: Audit): string[] {
  const reasons = unsaved.flatMap(({ meaning, remedy, calls, tokens, tools }) => [
    `  ${withCommas(tokens)} tokens (${percent(tokens, totals.all.after)} of what remains), ${plural(calls, 'call')}: ${meaning}`,
    `    from ${listNames(tools, 4)}`,
    ...(remedy ? [`    try ${remedy}`] : []),
  ])
  const sections = [
    ['Where nothing was saved', ...reasons],
    ['What would help', ...advice.map((line) => `  ${line}`)],
  ]
  return sections.filter((lines) => lines.length > 1).map((lines) => lines.map(printable).join('\n'))
}

function toolSection({ tools }: Audit): string {
  const rows = tools.map(({ tool, calls, failures, text, structured, saved }) => [
    tool,
    ...[calls, failures, text.before, text.after, structured.before, structured.after, saved].map(withCommas),
  ])
  return `Tokens\n${textTable([['tool', 'calls', 'failed', 'text before', 'after', 'structured before', 'after', 'saved'], ...rows])}`
}

function failureSections({ failures, proposed, replay }: Audit): string[] {
  if (failures.every(({ count }) => count === 0) && !replay) return ['No call failed.']
  const sections = [
    `Failed calls\n${textTable([['kind', 'calls', 'retries'], ...failures.map(({ kind, count, retries }) => [kind, `${count}`, `${retries}`])])}`,
    Object.keys(proposed.tools ?? {}).length > 0
      ? `Proposed rules; review them, then save as the proxy's --config\n${JSON.stringify(proposed, null, 2)}`
      : 'No rules to propose: no failure was followed by a call that shows what it meant.',
  ]
  if (replay === undefined) return sections
  const { absorbed, remaining } = replay
  const lines = remaining.map(({ file, line, tool, args, error }) =>
    printable(
      `  ${file ? `${file}, ` : ''}line ${line}: ${tool} ${writeJson(args).slice(0, 200)}: ${error.slice(0, 200)}`,
    ),
  )
  const heading = `Replay: the config would have absorbed ${absorbed} of ${absorbed + remaining.length} failures; ${remaining.length} remain`
  return [...sections, [heading, ...lines].join('\n')]
}
