import type { ToonsmithError } from 'toonsmith'
import { withCommas } from 'toonsmith/private'
import type { ConversationFlags } from '../conversations/survey-conversations.js'
import { surveyConversations, wasRead } from '../conversations/survey-conversations.js'
import { failure, usageError, warn } from '../failure/failures.js'
import { checkOutput, print, writeOutput } from '../io/output.js'
import { readConfig } from '../proxy/read-config.js'
import { conversationReport } from '../report/conversation-report.js'
import type { Report } from '../report/document.js'
import { toHtml, toMarkdown, toText } from '../report/document.js'
import type { SurveyView } from '../report/survey-report.js'
import { surveyReport } from '../report/survey-report.js'
import { findFiles } from '../survey/find-files.js'
import { isCounted, sumUp } from '../survey/sum-up.js'
import { type Deployment, type SurveyedFile, type SurveyFlags, surveyFile } from '../survey/survey-file.js'

interface CompareFlags extends Omit<SurveyFlags, 'deployment'>, ConversationFlags, Omit<Deployment['flags'], 'config'> {
  conversations?: boolean
  json?: boolean
  report?: string
  force?: boolean
  config?: string
  failOver?: number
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
  if (!flags.conversations && (flags.maxTokens !== undefined || flags.quote || flags.prices)) {
    const hint = 'For example: toonsmith compare --conversations logs/ --max-tokens 2000'
    throw usageError('--max-tokens, --prices and --quote are only for conversations', '--conversations with them', hint)
  }
  checkOutput({ output: report, force }, ...paths)
  const found = findFiles(paths.length > 0 ? paths : ['-'], report)
  const { reader, names, fold, omit } = flags
  const config = await readConfig(flags.config, { reader, names, fold, omit })
  const deployment = { config, flags: { reader, names, fold, omit, config: flags.config } }
  const { figures, describe, largest } = await (flags.conversations ? ofConversations : ofOutputs)(
    found,
    flags,
    deployment,
  )
  const view = { tokenizer: `${tokenizer}`, price }
  if (report !== undefined) {
    const render = /\.md$/i.test(report) ? toMarkdown : toHtml
    await writeOutput([render(describe({ ...view, brief: false }))], { output: report, force })
  }
  const json = (): string => `${JSON.stringify({ tokenizer, ...figures }, null, 2)}\n`
  await print(flags.json ? json() : toText(describe({ ...view, brief: true })))
  if (flags.failOver === undefined || largest <= flags.failOver) return
  warn(
    `A result stays at ${withCommas(largest)} tokens, which is over the ${withCommas(flags.failOver)} of --fail-over.`,
  )
  process.exitCode = 1
}

interface Findings {
  /** For `--json`. */
  figures: object
  /** The most tokens that one result keeps. */
  largest: number
  describe(view: SurveyView): Report
}

async function ofOutputs(paths: string[], flags: CompareFlags, deployment: Deployment): Promise<Findings> {
  const files: SurveyedFile[] = []
  for (const path of paths) files.push(await surveyFile(path, { ...flags, deployment, isOneOfMany: paths.length > 1 }))
  if (!files.some((file) => isCounted(file) && file.today > 0))
    throw nothingToCount(files, 'some tool output', 'npm ls --json | toonsmith compare')
  const survey = sumUp(files, { ...flags, deployment })
  const { total, recommendation, command } = survey
  const plain = files.map((file) =>
    isCounted(file)
      ? { ...file, sample: undefined, legends: undefined, savedByFolding: undefined }
      : withPlainError(file),
  )
  const largest = files.reduce((most, file) => Math.max(most, isCounted(file) ? file.after : 0), 0)
  return {
    figures: { total, recommendation, command, files: plain },
    largest,
    describe: (view) => surveyReport(survey, view),
  }
}

async function ofConversations(paths: string[], flags: CompareFlags, deployment: Deployment): Promise<Findings> {
  const survey = await surveyConversations(paths, flags, deployment)
  if (survey.total.results === 0)
    throw nothingToCount(
      survey.files,
      'conversations with results of tools',
      'toonsmith compare --conversations ~/.claude/projects',
    )
  const files = survey.files.map((file) => (wasRead(file) ? file : withPlainError(file)))
  return {
    figures: { ...survey, files },
    largest: survey.largest,
    describe: (view) => conversationReport(survey, view),
  }
}

function withPlainError<File extends { error: ToonsmithError }>({ error, ...file }: File): object {
  return { ...file, error: { code: error.code, message: error.message } }
}

function nothingToCount(files: object[], expected: string, example: string): Error {
  const [first, ...others] = files.flatMap((file) => ('error' in file ? (file.error as Error) : []))
  if (others.length > 0) warn('Nothing could be counted. This is the first of the files that could not be read:')
  const hint =
    files.length === 0 ? 'Hidden files and node_modules count only if they are named.' : `For example: ${example}`
  return first ?? failure('UNKNOWN_FORMAT', 'The input holds nothing to count', expected, hint)
}
