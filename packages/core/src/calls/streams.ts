import { outcomeOf } from '../errors/attempt.js'
import { commandLine } from '../errors/command-line.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import type { Settings } from '../present/job.js'
import { selectIn } from '../present/omit/selector.js'
import type { Output, Reading } from '../present/output.js'
import type { Presented } from '../present/presented.js'
import { AS_IT_CAME } from '../present/read/interpret.js'
import { readOutput } from '../present/read/read-output.js'
import { counterFor } from '../tokens/count-tokens.js'
import type { CallSettings } from './call.js'
import { textsOf } from './content-blocks.js'
import { type Keeper, type Place, writeAndKeep } from './keep/keeper.js'
import type { ShowsFile } from './origin/origin.js'
import { forOtherParts } from './result-parts.js'
import { isWhole, type Part, type Shared, shareBudget } from './share-budget.js'
import { errorResult } from './tool-error.js'

export type Stream = 'stdout' | 'stderr'

/** A file that would hold all of a text. */
export interface SavedFile {
  path: string
  /** Whether the command that asks it must start with `npx`. */
  needsNpx?: boolean
  /** Whether the middle of the stream was lost before it came to us. */
  isCapped?: boolean
  /** Returns why it could not be saved, if it could not. */
  save(text: string): string | undefined
}

/** What only a host with files can do. */
export interface Shell {
  showsFile?: ShowsFile
  /** Without it, what is cut is not saved. */
  fileFor?(stream: Stream): SavedFile | undefined
}

export interface ShownStreams extends Record<Stream, string> {
  /** Of standard output. */
  main?: Presented
  isCut: boolean
  /** Set if the budget cannot hold even the notices, which are given all the same. */
  overrun?: ToonsmithError
}

const CHARACTERS_PER_TOKEN = 4

/** A stream without what is omitted. If it must be withheld, the error stands in its place. */
export function readStream(output: Output, settings: Settings): Reading {
  const reading = outcomeOf(() => selectIn(readOutput(output, settings), settings))
  if (!(reading instanceof ToonsmithError)) return reading
  if (reading.code !== 'WITHHELD') throw reading
  return { what: AS_IT_CAME, text: `${textsOf(errorResult(reading)).join('')}\n`, leftOut: [] }
}

/**
 * Presents both streams of a program under one budget, and saves each that is cut.
 *
 * @param stdout Absent if there is nothing to say of it.
 * @param whole What to save of standard output, if `stdout` is only an answer about that.
 */
export function presentStreams(
  stdout: Reading | undefined,
  stderr: string,
  settings: CallSettings,
  { fileFor }: Shell,
  whole = stdout,
): ShownStreams {
  const isRaw = stdout?.what.kind === 'verbatim' && stdout.what.reason === 'raw'
  const errors = readStream(
    { text: stderr, source: isRaw ? 'raw' : 'text' },
    { omit: settings.omit, sharedPaths: settings.omit },
  )
  const parts: Part[] = [
    ...(stdout
      ? [{ reading: stdout, settings, way: { takesOffset: settings.offsetFrom !== undefined }, isPrinted: true }]
      : []),
    ...(stderr ? [{ reading: errors, settings: forOtherParts(settings), isPrinted: true }] : []),
  ]
  const keeper: Keeper = (reading) =>
    reading === errors
      ? placeInFile(fileFor?.('stderr'), errors, settings)
      : placeInFile(fileFor?.('stdout'), whole as Reading, settings)
  // A file is saved at once.
  const { shown } = writeAndKeep((each) => shareBudget(parts, settings, each), keeper) as Shared
  const [out, err] = [stdout ? shown[0].text : '', stderr ? shown[parts.length - 1].text : '']
  const main = stdout && !(shown[0].presented instanceof ToonsmithError) ? shown[0].presented : undefined
  const tooSmall = shown.map(({ presented }) => presented).find((each) => each instanceof ToonsmithError)
  const isOver = tooSmall && counterFor(settings.tokenizer)(out + err) > (settings.maxTokens ?? 0)
  return { stdout: out, stderr: err, main, isCut: !shown.every(isWhole), overrun: isOver ? tooSmall : undefined }
}

/** Where to save a text that is cut, with the command that asks the saved file. It never runs the program again. */
export function placeInFile(
  file: SavedFile | undefined,
  { what, text = '' }: Reading,
  settings: CallSettings,
): Place | undefined {
  if (file === undefined) return undefined
  const budget = settings.maxTokens ?? Math.round((settings.maxChars ?? 0) / CHARACTERS_PER_TOKEN)
  const command = commandLine([
    'pack',
    file.path,
    { 'max-tokens': budget, tokenizer: settings.tokenizer, search: 'TEXT' },
  ])
  const saved = file.isCapped ? 'Saved, but for what --max-output cut' : 'Saved whole'
  const others = what.kind === 'data' ? '--jq FILTER, or --offset N' : '--regex PATTERN, or --lines A-B'
  return {
    directions: [() => `${saved}: ${file.needsNpx ? 'npx ' : ''}${command} (or ${others})`],
    canBeFetched: true,
    keep() {
      const reason = file.save(text)
      return reason && `The whole output could not be saved (${reason}).`
    },
  }
}
