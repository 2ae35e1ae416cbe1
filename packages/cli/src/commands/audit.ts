import type { Audit } from 'toonsmith/private'
import { auditLog, withCommas, writeJson } from 'toonsmith/private'
import { printable } from '../failure/caret-excerpt.js'
import { warn } from '../failure/failures.js'
import { print } from '../io/output.js'
import { textTable } from '../io/text-table.js'
import { readConfig } from '../proxy/read-config.js'
import { readLog } from '../proxy/read-log.js'

export async function audit([path]: string[], flags: { config?: string; json?: boolean }): Promise<void> {
  const config = flags.config === undefined ? undefined : await readConfig(flags.config)
  const calls = readLog(path, (line) => warn(`Line ${line} of the log is unfinished, and was left out.`))
  const report = await auditLog(calls, config)
  await print(`${flags.json ? JSON.stringify(report, null, 2) : describe(report)}\n`)
}

function describe({ tools, failures, proposed, replay }: Audit): string {
  const savings = tools.map(({ tool, calls, failures: failed, text, structured, saved }) => [
    tool,
    ...[calls, failed, text.before, text.after, structured.before, structured.after, saved].map(withCommas),
  ])
  const sections = [
    `Tokens\n${textTable([['tool', 'calls', 'failed', 'text before', 'after', 'structured before', 'after', 'saved'], ...savings])}`,
    `Failed calls\n${textTable([['kind', 'calls', 'retries'], ...failures.map(({ kind, count, retries }) => [kind, `${count}`, `${retries}`])])}`,
    Object.keys(proposed.tools ?? {}).length > 0
      ? `Proposed rules; review them, then save as the proxy's --config\n${JSON.stringify(proposed, null, 2)}`
      : 'No rules to propose: no failure was followed by a call that shows what it meant.',
  ]
  if (replay) {
    const { absorbed, remaining } = replay
    const lines = remaining.map(({ line, tool, args, error }) =>
      printable(`  line ${line}: ${tool} ${writeJson(args).slice(0, 200)}: ${error.slice(0, 200)}`),
    )
    sections.push(
      [
        `Replay: the config would have absorbed ${absorbed} of ${absorbed + remaining.length} failures; ${remaining.length} remain`,
        ...lines,
      ].join('\n'),
    )
  }
  return sections.join('\n\n')
}
