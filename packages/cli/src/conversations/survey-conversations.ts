import { ToonsmithError } from 'toonsmith'
import { ConversationSurvey } from 'toonsmith/reports'
import type { Tokenizer } from 'toonsmith/tokens'
import { inFile } from '../failure/failures.js'
import { ByteSource } from '../io/byte-source.js'
import { Input, type InputFlags } from '../io/input.js'
import { Progress } from '../io/progress.js'
import { statOf } from '../survey/find-files.js'

type Options = ConstructorParameters<typeof ConversationSurvey>[0]

export interface ConversationFlags extends InputFlags {
  tokenizer?: Tokenizer
  maxTokens?: number
  quote?: boolean
  prices?: Options['prices']
}

export type ReadFile = ReturnType<ConversationSurvey['addFile']>
type Figures = ReturnType<ConversationSurvey['figures']>

export interface UnreadFile {
  name: string
  error: ToonsmithError
}

export interface SurveyedConversations extends Figures {
  total: Figures['total'] & { files: number; brokenLines: number }
  files: (ReadFile | UnreadFile)[]
}

export const wasRead = (file: ReadFile | UnreadFile): file is ReadFile => !('error' in file)

/** Reads one file after another, and holds only a line or an item of each at a time. */
export async function surveyConversations(
  paths: string[],
  flags: ConversationFlags,
  deployment: Pick<Options, 'config' | 'flags'>,
): Promise<SurveyedConversations> {
  const survey = new ConversationSurvey({ ...flags, ...deployment })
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
  let source: ByteSource | undefined
  try {
    source = ByteSource.open(path)
    await source.fill(Number.POSITIVE_INFINITY)
    const input = new Input(source, flags)
    function* text(): Iterable<string> {
      // A log that was cut in the middle of a character has one broken line, which is no reason to refuse the rest.
      for (const piece of input.pieces(false)) {
        progress.add(piece.length)
        yield piece
      }
    }
    return inFile(name, () => survey.addFile(name, text))
  } catch (error) {
    if (!(error instanceof ToonsmithError)) throw error
    return { name, error }
  } finally {
    source?.close()
  }
}
