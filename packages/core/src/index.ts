export { decode, decodeFromLines, decodeStream, decodeStreamSync } from './decode/decode.js'
export type {
  DecodeOptions,
  DecodeStreamOptions,
  ExactDecodeOptions,
  ResolvedDecodeOptions,
} from './decode/decode-options.js'
export type { JsonStreamEvent } from './decode/event-queue.js'
export { type DenseOptions, encodeDense, LEGEND } from './dense/encode-dense.js'
export type { ErrorCode } from './errors/error-code.js'
export { ToonDecodeError, ToonsmithError } from './errors/toonsmith-error.js'
export { encodeRecords, type RecordsOptions } from './lines/encode-records.js'
export { encode, encodeLines } from './toon/encode.js'
export type {
  Delimiter,
  DelimiterKey,
  EncodeOptions,
  EncodeReplacer,
  ResolvedEncodeOptions,
} from './toon/encode-options.js'
export { DEFAULT_DELIMITER, DELIMITERS } from './toon/encode-options.js'
export { escapeString } from './toon/quote.js'
export { ExactNumber } from './value/exact-number.js'
export type { NumberPolicy } from './value/number-policy.js'
export { type RawString, rawString } from './value/raw-string.js'
export type { JsonArray, JsonObject, JsonPrimitive, JsonValue, Value } from './value/value.js'
