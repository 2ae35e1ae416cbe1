import { attempt, outcomeOf } from '../../errors/attempt.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { unframe } from '../../formats/detect/own-words.js'
import { GUESSED } from '../../formats/guessed-formats.js'
import { withLineFeeds } from '../../syntax/line-ends.js'
import { normalize } from '../../value/normalize.js'
import type { Settings } from '../job.js'
import type { Output, Reading } from '../output.js'
import { splitsAroundData } from './around-data.js'
import { type Interpretation, interpret, PLAIN_TEXT } from './interpret.js'

/** `filter` is about to be applied. Only the fields that it names are looked at here. */
type Mentions = Settings & { filter?: string }

/** Judges an output by its source, and then by its content. */
export function readOutput(output: Output, settings: Mentions = {}): Reading {
  if ('value' in output) {
    const value = normalize(output.value, { asJson: true })
    return { what: { kind: 'data', value, warnings: [] }, text: output.text }
  }
  const { text, source } = output
  if (source === 'file' || source === 'raw') return { what: { kind: 'verbatim', reason: source }, text }
  // Lines are those of the text as it came, whatever it holds.
  if (source === 'text' || settings.lines !== undefined) return { what: PLAIN_TEXT, text }
  if (source === 'search') return { what: { kind: 'text', reason: source }, text }
  const circumstances = { ...output.settings, format: source?.format, fields: keysNamedBy(settings) }
  return { ...readAmongWords(text, (body) => interpret(body, circumstances)), text, isNamed: source !== undefined }
}

/** A text is data as a whole; or one document in it is, among our own notices or a line or two of prose. */
function readAmongWords(text: string, read: (body: string) => Interpretation): Reading {
  const own = unframe(text)
  const ofOwn = own && attempt(() => read(own.text))
  if (own && ofOwn?.kind === 'data')
    return { what: ofOwn, before: own.before.join('\n'), after: own.after.join('\n'), hasLegend: own.hasLegend }

  const whole = outcomeOf(() => read(withLineFeeds(text)))
  const isSettled = !(whole instanceof ToonsmithError) && (whole.kind !== 'text' || whole.reason === 'no-header')
  // `Results:` above a line of JSON is two keys to TOON and to YAML.
  const mayBeMisread = isSettled && whole.kind === 'data' && /^(?:toon|yaml)$/.test(`${whole.format}`)
  for (const { body, before, after, mayGuess } of isSettled && !mayBeMisread ? [] : splitsAroundData(text)) {
    const what = mayBeMisread && !/^[[{]/.test(body) ? undefined : attempt(() => read(body))
    if (mayBeMisread && (what?.kind !== 'data' || !`${what.format}`.startsWith('json'))) continue
    if (what?.kind === 'data' && (mayGuess || !GUESSED[what.format ?? '']?.resembles)) return { what, before, after }
  }
  if (whole instanceof ToonsmithError) throw whole
  return { what: whole }
}

/** The keys that the settings mention. */
function keysNamedBy({ fields, omit, labels, template, filter }: Mentions): string[] {
  const paths = [fields, omit, Object.keys(labels ?? {}), `${template}`.match(/(?<=\{)[^{}]+(?=\})/g)].flat()
  return [
    ...paths.map((path) => `${path ?? ''}`.replace(/^(?:\$|\*\*)\./, '').replace(/^"(.*)"$/, '$1')),
    ...(filter?.match(/(?<=\.)\w+/g) ?? []),
  ].filter(Boolean)
}
