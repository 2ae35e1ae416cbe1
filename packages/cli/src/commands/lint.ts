import type { Value } from 'toonsmith'
import { withCommas } from 'toonsmith/private'
import { type LintOptions, type LintReport, lintTools } from 'toonsmith/tools'
import { printable } from '../failure/caret-excerpt.js'
import { usageError } from '../failure/failures.js'
import { Input } from '../io/input.js'
import { print } from '../io/output.js'
import { textTable } from '../io/text-table.js'
import { listServerTools } from '../processes/list-server-tools.js'

interface LintFlags extends LintOptions {
  json?: boolean
  /** In milliseconds. */
  timeout?: number
  /** Whether the operands followed `--`, and so are a server's command. */
  afterDashes: boolean
}

export async function lint(operands: string[], flags: LintFlags): Promise<void> {
  const report = lintTools(await definitionsFrom(operands, flags), flags)
  process.exitCode = report.pass ? 0 : 1
  await print(`${flags.json ? JSON.stringify(report, null, 2) : describe(report)}\n`)
}

async function definitionsFrom(operands: string[], { afterDashes, timeout = 30_000 }: LintFlags): Promise<Value> {
  if (afterDashes && operands.length === 0)
    throw usageError('No server follows --', 'its command', 'For example: toonsmith lint -- node server.js')
  if (afterDashes) return listServerTools(operands, timeout)
  return (await Input.load(operands[0], {})).readSettings()
}

function describe({ findings, tools, tokens, pass }: LintReport): string {
  const costs = tools.toSorted((a, b) => b.tokens - a.tokens).map((tool) => [tool.name, withCommas(tool.tokens)])
  return [
    textTable([['tool', 'tokens'], ...costs, ['all', withCommas(tokens)]]),
    ...findings.map(({ place, rule, severity, reason, fix }) =>
      [`${place} [${rule}] ${severity}`, `  ${reason}`, `  Fix: ${fix}`].map(printable).join('\n'),
    ),
    `findings: ${findings.length}; tools: ${tools.length}\n${pass ? 'PASS' : 'FAIL'}`,
  ].join('\n\n')
}
