import { auditLog } from 'toonsmith/reports'
import { warn } from '../failure/failures.js'
import { print } from '../io/output.js'
import { readConfig } from '../proxy/read-config.js'
import { readLog } from '../proxy/read-log.js'
import { describeAudit } from '../report/describe-audit.js'

export async function audit(paths: string[], flags: { config?: string; json?: boolean }): Promise<void> {
  const config = flags.config === undefined ? undefined : await readConfig(flags.config)
  const report = await auditLog(callsIn(paths), config)
  await print(`${flags.json ? JSON.stringify(report, null, 2) : describeAudit(report)}\n`)
}

async function* callsIn(paths: string[]): Parameters<typeof auditLog>[0] {
  for (const path of paths.length > 0 ? paths : [undefined]) {
    const file = paths.length > 1 ? path : undefined
    const onCut = (line: number): void => warn(`Line ${line} of ${file ?? 'the log'} is unfinished, and was left out.`)
    for await (const call of readLog(path, onCut)) yield { ...call, file }
  }
}
