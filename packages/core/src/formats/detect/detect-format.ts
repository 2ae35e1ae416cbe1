import { badOption, checkOptions } from '../../errors/bad-option.js'
import type { Format } from '../format.js'
import { DETECTED } from '../guessed-formats.js'
import type { ReadableFormat } from '../registry.js'
import { findFence } from './code-fence.js'
import { unframe } from './own-words.js'
import { type DetectOptions, Sample } from './sample.js'

const FORMATS: Readonly<Record<keyof typeof DETECTED, Format>> = DETECTED
const NAMES = Object.keys(DETECTED) as (keyof typeof DETECTED)[]

export interface Detected {
  format: ReadableFormat
  /** Whether the text merely resembles the format. */
  isGuess: boolean
}

/**
 * Names the format of a text from its content, or returns `undefined` for prose and anything else. It says what the
 * text is meant to be, so broken JSON is `'json'`. It throws `AMBIGUOUS_FORMAT` where two readings would differ.
 *
 * @example
 * detectFormat('sku,bin\nA1,north\n') // 'csv'
 * detectFormat('fatal: not a git repository') // undefined
 */
export function detectFormat(text: string, options: DetectOptions = {}): ReadableFormat | undefined {
  checkOptions(options)
  if (typeof text !== 'string') throw badOption('text', text, 'a string', "detectFormat(bytes.toString('utf8'))")
  return detect(text, options)?.format
}

export function detect(text: string, options: DetectOptions): Detected | undefined {
  const clean = unframe(text)?.text ?? (text.startsWith('\ufeff') ? text.slice(1) : text)
  const opensWithFence = /^\s*(?:```|~~~)/.test(clean)
  const direct = opensWithFence ? undefined : detectUnfenced(new Sample(clean, options))
  const fenced = direct === undefined ? findFence(clean) : undefined
  if (fenced === undefined) return direct
  const language = fenced.language === 'yml' ? 'yaml' : fenced.language
  const format = NAMES.find((name) => name === language)
  return format ? { format, isGuess: false } : detectUnfenced(new Sample(fenced.text, options))
}

function detectUnfenced(sample: Sample): Detected | undefined {
  if (sample.head === '') return undefined
  const announced = NAMES.find((name) => FORMATS[name].announces?.(sample))
  const format = announced ?? NAMES.find((name) => FORMATS[name].resembles?.(sample))
  return format && { format, isGuess: announced === undefined }
}
