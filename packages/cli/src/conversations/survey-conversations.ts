import { ToonsmithError } from 'toonsmith'
import { counterFor } from 'toonsmith/private'
import {
  type ConversationFigures,
  type ConversationOptions,
  ConversationSurvey,
  type FileSum,
  SHAPES,
} from 'toonsmith/reports'
import type { TokenizerName } from 'toonsmith/tokens'
import { failure, withExtras } from '../failure/failures.js'
import { ByteSource } from '../io/byte-source.js'
import { Input, type InputFlags } from '../io/input.js'
import { Progress } from '../io/progress.js'
import { statOf } from '../survey/find-files.js'
import { readEntries } from './read-entries.js'

export interface ConversationFlags extends ConversationOptions, InputFlags {
  tokenizer?: TokenizerName
}

export interface ReadFile extends FileSum {
  brokenLines: number
  /** The numbers of the first few. */
  brokenAt: number[]
  /** Set if a fault kept the rest of a document from being read. */
  isCutShort?: boolean
}

export interface UnreadFile {
  name: string
  error: ToonsmithError
}

export interface SurveyedConversations extends ConversationFigures {
  total: ConversationFigures['total'] & { files: number; brokenLines: number }
  files: (ReadFile | UnreadFile)[]
}

const MOST_NAMED_LINES = 5

export const wasRead = (file: ReadFile | UnreadFile): file is ReadFile => !('error' in file)

/** Reads one file after another, and holds only a line or an item of each at a time. */
export async function surveyConversations(paths: string[], flags: ConversationFlags): Promise<SurveyedConversations> {
  const survey = new ConversationSurvey(counterFor(flags.tokenizer), flags)
  const size = paths.reduce((sum, path) => sum + (statOf(path)?.size ?? 0), 0)
  const progress = new Progress(size, () => 'read')
  const files: (ReadFile | UnreadFile)[] = []
  try {
    for (const path of paths) files.push(await surveyFile(survey, path, flags, progress))
  } finally {
    progress.end()
  }
  const figures = survey.figures()
  const read = files.filter(wasRead)
  const brokenLines = read.reduce((sum, file) => sum + file.brokenLines, 0)
  return { ...figures, total: { files: read.length, ...figures.total, brokenLines }, files }
}

async function surveyFile(
  survey: ConversationSurvey,
  path: string,
  flags: InputFlags,
  progress: Progress,
): Promise<ReadFile | UnreadFile> {
  const name = path === '-' ? 'standard input' : path
  const faults: Omit<ReadFile, keyof FileSum> = { brokenLines: 0, brokenAt: [] }
  const onBroken = (line: number | undefined, isLast: boolean): void => {
    if (++faults.brokenLines <= MOST_NAMED_LINES && line !== undefined) faults.brokenAt.push(line)
    if (isLast) faults.isCutShort = true
  }
  let source: ByteSource | undefined
  try {
    source = ByteSource.open(path)
    await source.fill(Number.POSITIVE_INFINITY)
    const file = survey.addFile(
      name,
      readEntries(new Input(source, flags), (read) => progress.add(read), onBroken),
    )
    return file.shape === undefined ? { name, error: unknownShape(name) } : { ...file, ...faults }
  } catch (error) {
    if (!(error instanceof ToonsmithError)) throw error
    return { name, error }
  } finally {
    source?.close()
  }
}

function unknownShape(file: string): ToonsmithError {
  const expected = `JSON or JSONL that holds ${SHAPES.map(({ name }) => name).join('; ')}`
  const hint = 'For plain tool output, leave out --conversations.'
  return withExtras(failure('UNKNOWN_FORMAT', 'It holds no conversation of a known shape', expected, hint), { file })
}
