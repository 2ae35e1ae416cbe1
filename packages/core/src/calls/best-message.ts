import type { Failure } from '../errors/failure.js'
import { withCommas } from '../errors/quote-input.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { writeJson } from '../formats/json/write-json.js'
import { withoutColours } from '../present/text/colours.js'
import { normalize } from '../value/normalize.js'

type Fields = Record<string, unknown>
/** Takes out of a body or an output what the model must not see, while that is still whole. */
export type Scrub = (text: string) => string

const LONGEST_MESSAGE = 2000
const MOST_CAUSES = 8
/** Frames as JavaScript, Java and Python print them, and Node's decoration around an uncaught error. */
const STACK_LINE =
  /^(?:[ \t]+at \S.{0,400}(?::\d+:\d+\)?|\.\w+:\d+\)|<anonymous>\)?|\((?:native|index \d+|Native Method|Unknown Source)\))(?: \{)?|[ \t]+\.\.\. \d+ (?:more|lines matching).*|Traceback \(most recent call last\):| {2}File ".*", line \d.*(?:\n {4}.*)*|Node\.js v\d.*|(?:file:|node:|\/|\[eval\])\S*:\d+\n.*\n *\^+)(?:\n|$)/gm

/** Finds the most useful account of a failure. It never throws, whatever it is given. */
export function bestMessage(thrown: unknown, scrub: Scrub = String): Failure {
  try {
    const failure = describe(thrown, scrub, [])
    const { example } = failure
    const shown = example === undefined || typeof example === 'string' ? example : writeJson(normalize(example))
    return {
      ...failure,
      example: shown,
      message: tidy(scrub(failure.message)) || 'The tool failed without saying why.',
    }
  } catch {
    return { message: 'The tool failed with an error that cannot be read.' }
  }
}

/** What a failed program said of its failure, if anything. */
export function messageOfProcess(stdout: Uint8Array, stderr: Uint8Array): string | undefined {
  return tidy(fromProcess({ stdout, stderr }, String)?.message ?? '') || undefined
}

function describe(thrown: unknown, scrub: Scrub, seen: unknown[]): Failure {
  if (thrown instanceof ToonsmithError) {
    const { message, expected, hint } = thrown.toJSON()
    return { message, expected, next: hint ? [hint] : [] }
  }
  if (typeof thrown !== 'object' || thrown === null)
    return { message: thrown === undefined || thrown === null ? '' : String(thrown) }
  const error = thrown as Fields
  const own = fromProcess(error, scrub) ?? fromHttp(error, scrub) ?? fromFields(error)
  const below = [error.cause, ...(error instanceof AggregateError ? error.errors : [])].filter(
    (cause) => cause !== undefined && cause !== null && cause !== thrown && !seen.includes(cause),
  )
  let failure = own ?? {
    message:
      thrown instanceof Error ? (below.length > 0 ? '' : thrown.name) : writeJson(normalize(thrown, { asJson: true })),
  }
  for (const cause of below) {
    if (seen.push(thrown) > MOST_CAUSES) break
    const inner = describe(cause, scrub, seen)
    const adds = inner.message !== '' && !failure.message.includes(inner.message)
    failure = { ...inner, ...failure, message: [failure.message, adds ? inner.message : ''].filter(Boolean).join(': ') }
  }
  return failure
}

function textOf(output: unknown): string {
  return (
    output instanceof Uint8Array ? new TextDecoder().decode(output) : typeof output === 'string' ? output : ''
  ).trim()
}

/** A child process: its JSON error on standard output, then its standard error. */
function fromProcess({ stdout, stderr, message }: Fields, scrub: Scrub): Failure | undefined {
  const [out, err] = [stdout, stderr].map((output) => scrub(textOf(output)))
  const stated = fromJson(out) ?? fromJson(out.slice(out.lastIndexOf('\n') + 1))
  const complaint = fromJson(err) ?? (tidy(err) ? { message: err } : undefined)
  // A line with a message and no word of an error may be mere logging, so it does not hide standard error.
  if (stated && complaint && !/"errors?"/i.test(out))
    return { ...stated, message: `${stated.message}\n${complaint.message}` }
  // Node's own message names only the command.
  return stated ?? complaint ?? (out && textOf(message).startsWith('Command failed') ? { message: out } : undefined)
}

/** An HTTP client's error, as axios, got, Octokit and the model SDKs shape it: the body, then the status. */
function fromHttp(error: Fields, scrub: Scrub): Failure | undefined {
  const response: Fields = Object(error.response)
  const status = response.status ?? response.statusCode ?? error.status ?? error.statusCode
  if (typeof status !== 'number' || status < 300 || status > 599) return undefined
  const bodies = [response.data, response.body, error.responseBody, error.body, error.data, error.error]
  for (const body of bodies) {
    const isPlain =
      typeof body === 'object' &&
      body !== null &&
      (Array.isArray(body) || Object.getPrototypeOf(body) === Object.prototype)
    const text = scrub(isPlain ? writeJson(normalize(body)) : textOf(body))
    if (text === '' || text === '{}') continue
    const failure = fromJson(text) ?? {
      message: /^<(?:!doctype|html)/i.test(text) ? (/<title>([^<]*)/i.exec(text)?.[1] ?? text) : text,
    }
    return { ...failure, message: `${failure.message} (HTTP ${status})` }
  }
  const reason = textOf(error.message) || textOf(response.statusText ?? error.statusText)
  return { ...fromFields(error), message: reason.includes(`${status}`) ? reason : `${reason} (HTTP ${status})`.trim() }
}

function fromJson(text: string): Failure | undefined {
  try {
    return text[0] === '{' ? fromFields(JSON.parse(text)) : undefined
  } catch {
    return undefined
  }
}

/** The fields in which programs and APIs put an error's words. */
function fromFields(fields: Fields): Failure | undefined {
  const details = Array.isArray(fields.errors) && !(fields instanceof Error) ? fields.errors.slice(0, 5) : []
  const nested = [fields.error, ...details].map((inner): Failure | undefined => {
    if (typeof inner !== 'object' || inner === null) return typeof inner === 'string' ? { message: inner } : undefined
    return ownFields(inner as Fields) ?? { message: writeJson(normalize(inner)) }
  })
  const all = [ownFields(fields), ...nested].filter((each) => each !== undefined)
  return all.length > 0
    ? Object.assign({}, ...all, { message: [...new Set(all.map((each) => each.message))].join('; ') })
    : undefined
}

function ownFields(fields: Fields): Failure | undefined {
  const words = [fields.message, fields.summary, fields.error_description, fields.detail].map(textOf).filter(Boolean)
  if (words.length === 0) return undefined
  const next = [fields.next, fields.hint].flat().filter((action) => typeof action === 'string')
  const failure: Failure = { message: words.join(' ') }
  if (typeof fields.expected === 'string') failure.expected = fields.expected
  if (fields.example !== undefined) failure.example = fields.example
  if (next.length > 0) failure.next = next
  return failure
}

/** Without colours or stack frames, and of a length that a model can afford. */
function tidy(message: string): string {
  const text = (withoutColours(message) ?? message)
    .replaceAll('\r\n', '\n')
    .replace(STACK_LINE, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
    .replace(/^error: /i, '')
  if (text.length <= LONGEST_MESSAGE) return text
  const half = LONGEST_MESSAGE / 2
  return `${text.slice(0, half)}\n[… ${withCommas(text.length - 2 * half)} characters cut …]\n${text.slice(-half)}`.toWellFormed()
}
