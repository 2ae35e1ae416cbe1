// The program that runs one filter. Standard input is the filter as a JSON string on a line, and then the data.
import { readFileSync } from 'node:fs'
import { raw } from 'jq-wasm'

const input = readFileSync(0, 'utf8')
const lineEnd = input.indexOf('\n')
// The space keeps a filter that starts with "-" from being read as an option.
const filter = ` ${JSON.parse(input.slice(0, lineEnd))}`

raw(input.slice(lineEnd + 1), filter, ['--compact-output']).then(({ stdout, stderr, exitCode }) => {
  process.exitCode = exitCode === 0 ? 0 : 5
  process[exitCode === 0 ? 'stdout' : 'stderr'].write(exitCode === 0 ? stdout : stderr)
})
