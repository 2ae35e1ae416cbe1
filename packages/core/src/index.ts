export type {
  DecodeOptions,
  DecodeStreamOptions,
  ExactDecodeOptions,
  ResolvedDecodeOptions,
} from './decode/decode-options.js'
export type { JsonStreamEvent } from './decode/event-queue.js'
export type { ErrorCode } from './errors/error-code.js'
export { type ErrorJson, ToonDecodeError, ToonsmithError } from './errors/toonsmith-error.js'
export { decode, decodeFromLines, decodeStream, decodeStreamSync } from './notations/decode.js'
export { type DenseOptions, encodeDense } from './notations/dense/encode-dense.js'
export { encodeFolded, type FoldedOptions } from './notations/folded/encode-folded.js'
export { FOLDED_LEGEND, LEGEND, NAMES_LEGEND } from './notations/legends.js'
export { encodeRecords, type RecordsOptions } from './notations/lines/encode-records.js'
export { encode, encodeLines } from './notations/toon/encode.js'
export type {
  Delimiter,
  DelimiterKey,
  EncodeOptions,
  EncodeReplacer,
  ResolvedEncodeOptions,
} from './notations/toon/encode-options.js'
export { DEFAULT_DELIMITER, DELIMITERS } from './notations/toon/encode-options.js'
export { escapeString } from './notations/toon/quote.js'
export { ExactNumber } from './value/exact-number.js'
export type { NumberPolicy } from './value/number-policy.js'
export { type RawString, rawString } from './value/raw-string.js'
export type {
  JsonArray,
  JsonObject,
  JsonPrimitive,
  JsonValue,
  PlainValue,
  Value,
  ValueObject,
} from './value/value.js'
