// A program written against release 0.1. It must compile against every later one: add to it, and change nothing.
import {
  type DecodeOptions,
  decode,
  decodeFromLines,
  decodeStream,
  decodeStreamSync,
  type EncodeOptions,
  type ErrorCode,
  ExactNumber,
  encode,
  encodeDense,
  encodeLines,
  encodeRecords,
  type JsonObject,
  type JsonStreamEvent,
  type JsonValue,
  LEGEND,
  rawString,
  ToonDecodeError,
  ToonsmithError,
  type Value,
} from 'toonsmith'
import {
  detectFormat,
  type InputFormat,
  type ListOutputFormat,
  type OutputFormat,
  type ReadOptions,
  readAs,
  readList,
  type Warning,
  writeAs,
  writeList,
} from 'toonsmith/formats'
import { type Comparison, compare, countTokens, type Tokenizer } from 'toonsmith/tokens'
import {
  absorb,
  type Failure,
  type LintReport,
  lintTools,
  type Omission,
  type Packed,
  type PackOptions,
  pack,
  packText,
  type ToolResult,
  toModelOutput,
  toolError,
  unpack,
  wrapTool,
} from 'toonsmith/tools'
import { z } from 'zod'

declare const text: string
declare const caught: unknown

const encoding: EncodeOptions = { indent: 2, delimiter: '|', replacer: (key, value) => (key ? rawString('1') : value) }
const decoding: DecodeOptions = { indentSize: 2, strict: false, numbers: 'safe', maxExpansion: 1 }
const frozen: JsonValue = [1, { a: null }] as const
export const decoded: JsonValue[] = [decode(text), decode(text, decoding), decodeFromLines([text]), frozen]
export const record = decode(text) as JsonObject
export const exact: Value[] = [decode(text, { numbers: 'exact' }), new ExactNumber('1'), unpack(text)]
export const events: [Iterable<JsonStreamEvent>, AsyncIterable<JsonStreamEvent>] = [
  decodeStreamSync([text]),
  decodeStream([text]),
]
export const texts: string[] = [
  LEGEND,
  encode(frozen, encoding),
  ...encodeLines(frozen),
  encodeDense(frozen, { literal: ['id'], patterns: false, defaults: false }),
  encodeRecords([], '{id}', { header: false, onOmitted: (paths) => paths.join() }),
]
export function firstKey(value: Value): Value | undefined {
  if (typeof value !== 'object' || value === null || value instanceof ExactNumber) return value
  return Array.isArray(value) ? value[0] : value.key
}
export function placeOf(error: unknown): [ErrorCode, number | undefined, string] | undefined {
  if (error instanceof ToonDecodeError) return [error.code, error.column, error.problem]
  return error instanceof ToonsmithError ? [error.toJSON().code, error.line, error.hint] : undefined
}

const reading: ReadOptions = {
  numbers: 'exact',
  delimiter: ';',
  onWarning: ({ code, message }: Warning) => code + message,
}
const format: InputFormat = detectFormat(text, { partial: true }) ?? 'json'
const outputs: OutputFormat[] = [format, 'jsonl', 'xml', 'yaml', 'csv', 'tsv', 'toon', 'dense', 'lines', 'markdown']
const streamed: ListOutputFormat[] = ['json', 'jsonl', 'csv', 'tsv', 'markdown', 'toon', 'dense']
export const read: Value[] = [readAs(format, text), readAs('csv', text, reading)]
export const written: string[] = [
  writeAs(outputs[0], read, { indentSize: 0, delimiter: ';', formulaGuard: false, template: '{id}' }),
  ...writeList(streamed[0], readList('jsonl', () => [text]) ?? (() => [])),
]

const tokenizers: Tokenizer[] = ['o200k_base', 'cl100k_base', (each) => each.length]
const comparison: Comparison = compare(read, { tokenizer: tokenizers[0], input: text, template: '{id}', price: 1 })
export const counts: number[] = [countTokens(text), comparison.formats[0].ratio, comparison.costliestFields[0].share]

const packing: PackOptions = { summary: 'auto', fields: ['id'], labels: { p: { 1: 'a' } }, maxTokens: 9, offset: 1 }
export const packed: Packed[] = [pack(read, packing), packText(text, { keep: 'ends', maxTokens: 9 })]
export const omitted: Omission[] = packed[0].omitted
export const report: LintReport = lintTools([], { disable: ['missing-intent'] })

const failure: Failure = { message: 'No issue', expected: 'an id', example: { id: 1 }, next: ['list'] }
export const failures: ToolResult[] = [
  toolError(failure),
  toolError({ message: 'No issue', next: 'list' }),
  toolError({ stdout: text, stderr: text }),
  toolError({ status: 404, body: text }),
  toolError(caught),
  toolError(new Error(text)),
  toolError(text),
]

const schema = z.object({ id: z.number() })
const mended = absorb({}, schema, { rename: { n: 'id' }, values: {}, ignore: [], destructive: true })
export const id: number | string = mended.ok ? mended.args.id : mended.error.message
export const tool: (args?: unknown) => Promise<ToolResult> = wrapTool((args) => [args.id], {
  schema,
  structured: true,
  perCall: (result, args) => ({ offset: result[0] + args.id }),
})
export const forModel: { type: 'text' | 'error-text'; value: string } = toModelOutput(packing)({ output: 1 })
