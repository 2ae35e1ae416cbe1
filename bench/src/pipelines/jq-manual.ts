import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readAs } from 'toonsmith/formats'
import { equalValues } from '../../../packages/core/src/value/equal-values.js'
import { runTimed } from '../child-process.js'
import { COMMAND } from '../locations.js'

export interface ManualScore {
  examples: number
  /** The filters whose outputs are not those that the manual gives. */
  different: string[]
}

/** @param source A copy of jq's source, whose tests hold every example of its manual. */
export function scoreManual(source: string): ManualScore {
  const text = ['man.test', 'manonig.test'].map((name) => readFileSync(join(source, 'tests', name), 'utf8')).join('\n')
  const examples = text.split(/\n{2,}/).flatMap((block) => (block.trim() === '' ? [] : [block.trim().split('\n')]))
  const valuesIn = (lines: string): ReturnType<typeof readAs> => readAs('jsonl', lines, { numbers: 'exact' })
  const differs = ([filter, input, ...outputs]: string[]): boolean => {
    const args = [COMMAND, '--from', 'json', '--to', 'jsonl', '--jq', filter]
    const { status, stdout } = runTimed(process.execPath, args, { input })
    return status !== 0 || !equalValues(valuesIn(stdout), valuesIn(outputs.join('\n')))
  }
  return { examples: examples.length, different: examples.filter(differs).map(([filter]) => filter) }
}
