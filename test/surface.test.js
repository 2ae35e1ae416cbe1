// Programs are written against these names. One that goes needs a step in CHANGELOG.md.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { buildProgram } from '../packages/cli/src/usage/run-program.ts'
import { inRoot } from '../packages/cli/test/support/command.js'
import { namesIn } from '../packages/core/src/settings/table.ts'

const EXPORTS = {
  index: `DEFAULT_DELIMITER DELIMITERS ExactNumber FOLDED_LEGEND LEGEND NAMES_LEGEND ToonDecodeError ToonsmithError decode
    decodeFromLines decodeStream decodeStreamSync encode encodeDense encodeFolded encodeLines encodeRecords
    escapeString rawString`,
  formats: `detectFormat readAs readList writeAs writeList`,
  jq: `runJq`,
  tokens: `cl100k_base compare countTokens`,
  tools: `absorb lintTools looseInput pack packCommandOutput packText page programsIn toModelOutput toolError unpack wrapServer
    wrapTool wrapTools`,
}

const TYPES = {
  index: `DecodeOptions DecodeStreamOptions Delimiter DelimiterKey DenseOptions EncodeOptions EncodeReplacer
    ErrorCode ErrorJson ExactDecodeOptions FoldedOptions JsonArray JsonObject JsonPrimitive JsonStreamEvent JsonValue
    NumberPolicy PlainValue RawString RecordsOptions ResolvedDecodeOptions ResolvedEncodeOptions Value ValueObject`,
  formats: `DetectOptions ListOutputFormat ListSource OutputFormat ReadOptions ReadableFormat TextSource Warning WriteOptions`,
  jq: `JqLimits JqOutcome JqRunner`,
  tokens: `CompareOptions Comparison Tokenizer TokenizerName`,
  tools: `AbsorbRules Absorbed Failure LintOptions LintReport LoggedCall Omission PackOptions Packed Page
    RequestContext ServerOptions Store ToolCallContext ToolResult ToolSchema ToolSettings ToolsOptions WrapOptions WrappedTool`,
}

const FLAGS = {
  convert: `--batch --delimiter --encoding --error-format --fold --follow --force --from --indent --jq --jq-timeout --legend --literal
    --max-expansion --max-size --no-defaults --no-formula-guard --no-header --no-patterns --no-strict
    --pause --stats --template --to --tokenizer -d/--decode -e/--encode -o/--output --names --no-names --reader
    --arg --argjson --each --exit-status --flatten --types --unflatten --xml-list --columns -r/--raw-output`,
  check: `--types --unflatten --xml-list --columns --encoding --error-format --from --indent --max-expansion --max-size --no-strict`,
  compare: `--types --unflatten --xml-list --columns --config --fail-over --fold --no-names --omit --prices --reader --conversations --encoding --error-format --force --from --json --max-expansion --max-size --max-tokens
    --no-strict --price --quote    --report --template --tokenizer`,
  pack: `--types --unflatten --xml-list --columns --context --encoding --error-format --fields --fold --force --from --jq --jq-timeout --json --keep --labels --legend --lines --literal
    --max-expansion --max-size --max-tokens --next --no-legend --no-defaults --no-patterns --no-strict --notation
    --note --noun --offset --omit --raw --regex --search --stats --summary --template --tokenizer -o/--output --names --no-names --reader`,
  run: `--max-chars --context --cwd --error-format --fields --fold --jq --jq-timeout --keep --labels --legend --lines --literal --max-output --max-tokens --next
    --no-legend --no-defaults --no-patterns --no-save --notation --note --noun --offset --omit --raw --regex --search --stats --summary --template
    --timeout --tokenizer --names --no-names --reader`,
  proxy: `--brief-tools --capture --config --error-format --fold --jq-timeout --log --max-tokens --no-legend --observe --omit --no-text-only --text-only --tokenizer
    --no-names --reader`,
  hook: `--no-fold --error-format --log --max-tokens --no-legend --no-save --tokenizer --no-names --reader`,
  lint: `--disable --error-format --fail-on --json --timeout --tokenizer`,
  audit: `--config --error-format --json`,
  complete: `--error-format`,
}

const words = (text) => text.split(/\s+/)
const manifest = (path) => JSON.parse(readFileSync(inRoot(path), 'utf8'))

it.each(Object.keys(EXPORTS))('exports just these from %s', async (entry) => {
  const values = Object.keys(await import(inRoot(`packages/core/dist/${entry}.js`)))
  const declarations = readFileSync(
    inRoot(`packages/core/dist/types/${entry === 'index' ? '' : `${entry}/`}index.d.ts`),
    'utf8',
  )
  const declared = [...declarations.matchAll(/(\w+)(?=,| \})/g)].map(([name]) => name)
  expect(values.sort()).toEqual(words(EXPORTS[entry]))
  expect(declared.filter((name) => !values.includes(name)).sort()).toEqual(words(TYPES[entry]))
})

it('compiles what must compile against the built types, and nothing else', () => {
  const { stdout, status } = spawnSync(inRoot('node_modules/.bin/tsc'), ['-p', inRoot('test')], { encoding: 'utf8' })
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 })
})

it('has just these commands and flags', () => {
  const flagsOf = ({ options }) => options.map(({ short, long }) => (short ? `${short}/${long}` : long)).sort()
  const actual = buildProgram().commands.map((command) => [command.name(), flagsOf(command)])
  expect(actual).toEqual(Object.entries(FLAGS).map(([name, flags]) => [name, words(flags).sort()]))
})

it.each(['pack', 'run'])('gives %s a flag for every option of writing and asking', (command) => {
  const names = buildProgram()
    .commands.find((each) => each.name() === command)
    .options.map((option) => option.attributeName().replace(/^note$/, 'notes'))
  expect(names).toEqual(expect.arrayContaining(namesIn(['writing', 'asking', 'counting'])))
})

it('gives the root package and the library the same entries and dependencies', () => {
  const [root, core] = ['package.json', 'packages/core/package.json'].map(manifest)
  expect([Object.keys(root.exports), root.dependencies, root.version]).toEqual([
    Object.keys(core.exports),
    core.dependencies,
    core.version,
  ])
})
