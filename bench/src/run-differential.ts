// Runs everyday filters through the command and through Miller, or PyYAML and jq. Each must give the same, or be refused.
import { spawnSync } from 'node:child_process'
import { parseArgs } from 'node:util'
import { type Case, PYYAML, tableCase, yamlCase } from './differential/cases.js'
import { COMMAND } from './locations.js'
import { seededRandom } from './seeded-random.js'

const options = { seed: { type: 'string', default: '1' }, cases: { type: 'string', default: '300' } } as const
const { seed, cases } = parseArgs({ options }).values

function trusted([program, ...args]: string[], input: string): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { input, encoding: 'utf8' })
  if (status !== 0)
    throw new Error(`${program} failed. This needs mlr, jq, and python3 with PyYAML. ${error ?? stderr}`)
  return stdout
}

/** Numbers by their value, and keys in their order. */
const plain = (json: string): string =>
  json.replace(/"(?:[^"\\]|\\.)*"|(-?\d[\d.eE+-]*)|\s+/g, (all, number) =>
    number ? Number(number).toPrecision(12) : all.trim(),
  )

function verdictOn({ format, input, filter, reference }: Case): 'same' | 'refused' | 'different' {
  const isYaml = format === 'yaml'
  const args = [COMMAND, '--from', format, '--jq', filter, '--to', isYaml ? 'yaml' : 'json']
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { input, encoding: 'utf8' })
  if (status === 1 && /--types|had quotes/.test(stderr) && stdout === '') return 'refused'
  const ours = isYaml ? trusted(PYYAML, stdout) : stdout
  const theirs = trusted(reference.command, isYaml ? trusted(PYYAML, reference.input) : reference.input)
  if (status === 0 && plain(ours) === plain(theirs || '[]')) return 'same'
  console.log(`${input}--jq '${filter}'\nours: ${ours}${stderr}\ntheirs: ${theirs}`)
  return 'different'
}

const random = seededRandom(Number(seed))
const counts = { csv: { same: 0, refused: 0, different: 0 }, yaml: { same: 0, refused: 0, different: 0 } }
for (let at = 0; at < Number(cases); at++) {
  const each = at % 3 === 0 ? yamlCase(random) : tableCase(random)
  counts[each.format][verdictOn(each)]++
}
console.table(counts)
if (counts.csv.different + counts.yaml.different > 0) process.exitCode = 1
