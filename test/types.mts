// What must compile, and what must not.
import { decode, type JsonValue, type Value } from 'toonsmith'
import { readAs } from 'toonsmith/formats'
import { toolError } from 'toonsmith/tools'

declare const text: string
declare const anything: Record<string, unknown>

export const value: Value = decode(text)
export const json: JsonValue = readAs('json', text)
// @ts-expect-error: it may hold an ExactNumber
export const inexact: JsonValue = readAs('json', text, { numbers: 'exact' })

// @ts-expect-error: a typing mistake
toolError({ mesage: '' })
// @ts-expect-error: the message is missing
toolError({ mesage: '', expected: 'an id' })
for (const thrown of [undefined, null, 7, text, [text], {}, anything, JSON.parse(text) as unknown]) toolError(thrown)
toolError(anything)
toolError(text === '' ? new TypeError(text) : undefined)
