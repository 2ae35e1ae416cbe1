import type { CallSettings } from '../calls/call.js'
import { originOfCommand } from '../calls/origin/command.js'
import { presentStreams, readStream, type Shell, type ShownStreams, type Stream } from '../calls/streams.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { filterReading } from '../present/ask/filter.js'
import { asksForData } from '../present/job.js'
import type { Source } from '../present/output.js'
import type { ReadSettings } from '../present/read/interpret.js'
import type { JqRunner } from '../settings/options.js'

/** A program that has run. */
export interface Run extends Record<Stream, string> {
  command: string[]
  hasSucceeded: boolean
  /** Set if its standard output is known to be no data: bytes that are no text, or text that lacks its middle. */
  source?: 'raw' | 'text'
  reading?: ReadSettings
}

interface RunHost extends Shell {
  runJq: JqRunner
  warn(message: string): void
}

/** What `toonsmith run` prints for a program's two streams. */
export async function presentRun(
  run: Run,
  given: CallSettings & { filter?: string },
  host: RunHost,
): Promise<ShownStreams> {
  const { stdout: text, stderr, hasSucceeded } = run
  const settings = { ...given, offsetFrom: 'offset' }
  // An empty standard output is only worth a word if nothing else tells how the program fared.
  if (text === '' && (stderr !== '' || !hasSucceeded)) return presentStreams(undefined, stderr, settings, host)
  try {
    const whole = readStream({ text, source: sourceOf(run, given, host), settings: run.reading }, settings)
    const asked = given.filter === undefined ? whole : await filterReading(whole, given.filter, settings, host.runJq)
    return presentStreams(asked, stderr, settings, host, whole)
  } catch (error) {
    if (!(error instanceof ToonsmithError)) throw error
    // The program has run, and its output may be an error that has none of the fields asked for. It must not be lost.
    host.warn(`The output is shown as it came${given.omit ? ', but for --omit' : ''}. ${error.message}`)
    const { omit, fold, names, reader, maxTokens, maxChars, tokenizer } = given
    const plain = { omit, sharedPaths: omit, fold, names, reader, maxTokens, maxChars, tokenizer }
    return presentStreams(readStream({ text, source: 'text' }, plain), stderr, plain, host)
  }
}

/** Settings that ask for data overrule what the command says. */
function sourceOf(
  { command, stdout, source }: Run,
  settings: CallSettings & { filter?: string },
  shell: Shell,
): Source | undefined {
  if (source === 'raw' || asksForData(settings) || settings.filter !== undefined) return source
  return originOfCommand(command, stdout, shell.showsFile) ?? source
}
