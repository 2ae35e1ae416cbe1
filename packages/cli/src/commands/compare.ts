import type { Interpretation, Loss } from 'toonsmith/private'
import { compareRead, doubtOf } from 'toonsmith/private'
import type { TokenizerName } from 'toonsmith/tokens'
import { inFile, usageError } from '../failure/failures.js'
import { Input, type InputFlags } from '../io/input.js'
import { checkOutput, print, writeOutput } from '../io/output.js'
import { compareReport, describeComparison, type FileComparison } from '../report/compare-report.js'
import { toHtml, toMarkdown } from '../report/document.js'

interface CompareFlags extends InputFlags {
  tokenizer?: TokenizerName
  price?: number
  template?: string
  json?: boolean
  report?: string
  force?: boolean
}

export async function compareFiles(paths: string[], flags: CompareFlags): Promise<void> {
  const { tokenizer = 'o200k_base', price, template, report, force } = flags
  if (report !== undefined && !/\.(?:html?|md)$/i.test(report)) {
    throw usageError(
      `--report cannot be ${JSON.stringify(report)}`,
      'a file name that ends in .html or .md',
      'For example: --report tokens.html',
    )
  }
  checkOutput({ output: report, force }, ...paths)
  const files: FileComparison[] = []
  for (const path of paths.length > 0 ? paths : ['-']) {
    const input = await Input.load(path, flags)
    const { name } = input.bytes
    const options = { tokenizer, price, template, input: input.text().replace(/\n$/, '') }
    const what = input.interpret()
    const value =
      what.kind === 'data' ? what.value : input.read(input.requireFormat(), { ...input.options, onWarning: undefined })
    if (what.kind === 'data') for (const warning of what.warnings) input.tell(warning)
    files.push({ name, ...inFile(name, () => compareRead(value, options, lossIn(what))) })
  }
  if (report !== undefined) {
    const render = /\.md$/i.test(report) ? toMarkdown : toHtml
    await writeOutput([render(compareReport(files, tokenizer))], { output: report, force })
  }
  await print(
    `${flags.json ? JSON.stringify({ tokenizer, files }, null, 2) : files.map((file) => describeComparison(file, tokenizer)).join('\n\n')}\n`,
  )
}

function lossIn(what: Interpretation): Loss | undefined {
  if (what.kind !== 'data') return what.detail === undefined ? undefined : { message: what.detail, isAccepted: false }
  const warning = what.warnings.find(doubtOf)
  return warning && { message: warning.message, isAccepted: true }
}
