import { failure, usageError, warn } from '../failure/failures.js'
import { checkOutput, print, writeOutput } from '../io/output.js'
import { toHtml, toMarkdown, toText } from '../report/document.js'
import { surveyReport } from '../report/survey-report.js'
import { findFiles } from '../survey/find-files.js'
import { isCounted, type Survey, sumUp } from '../survey/sum-up.js'
import { type SurveyedFile, type SurveyFlags, surveyFile } from '../survey/survey-file.js'

interface CompareFlags extends SurveyFlags {
  json?: boolean
  report?: string
  force?: boolean
}

export async function compareFiles(paths: string[], flags: CompareFlags): Promise<void> {
  const { tokenizer = 'o200k_base', price, report, force } = flags
  if (report !== undefined && !/\.(?:html?|md)$/i.test(report)) {
    throw usageError(
      `--report cannot be ${JSON.stringify(report)}`,
      'a file name that ends in .html or .md',
      'For example: --report tokens.html',
    )
  }
  checkOutput({ output: report, force }, ...paths)
  const files: SurveyedFile[] = []
  const found = findFiles(paths.length > 0 ? paths : ['-'], report)
  for (const path of found) files.push(await surveyFile(path, { ...flags, isOneOfMany: found.length > 1 }))
  requireSomething(files)
  const survey = sumUp(files, flags)
  if (report !== undefined) {
    const render = /\.md$/i.test(report) ? toMarkdown : toHtml
    await writeOutput([render(surveyReport(survey, { tokenizer, price, brief: false }))], { output: report, force })
  }
  await print(flags.json ? asJson(survey, tokenizer) : toText(surveyReport(survey, { tokenizer, price, brief: true })))
}

function requireSomething(files: SurveyedFile[]): void {
  if (files.some((file) => isCounted(file) && file.today > 0)) return
  const [first, ...others] = files.flatMap((file) => (isCounted(file) ? [] : file))
  if (others.length > 0) warn('None of the files could be read. This is the first:')
  const hint =
    files.length === 0
      ? 'Hidden files and node_modules count only if they are named.'
      : 'For example: npm ls --json | toonsmith compare'
  throw first?.error ?? failure('UNKNOWN_FORMAT', 'The input is empty', 'some tool output', hint)
}

function asJson({ total, recommendation, command, files }: Survey, tokenizer: string): string {
  const plain = files.map((file) =>
    isCounted(file)
      ? { ...file, sample: undefined }
      : { ...file, error: { code: file.error.code, message: file.error.message } },
  )
  return `${JSON.stringify({ tokenizer, total, recommendation, command, files: plain }, null, 2)}\n`
}
