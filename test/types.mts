// What must compile, and what must not.

import { generateText, tool } from 'ai'
import { decode, type JsonValue, type Value } from 'toonsmith'
import { readAs } from 'toonsmith/formats'
import { toolError, wrapServer, wrapTools } from 'toonsmith/tools'
import { z } from 'zod'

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

declare const server: { connect(transport: never): Promise<void>; mine: 7 }
export const mine: 7 = wrapServer(server, { owner: ({ authInfo }) => authInfo?.extra?.userId }).mine

const list = tool({ inputSchema: z.object({ limit: z.number() }), execute: ({ limit }) => [limit] })
const tools = wrapTools({ list }, { maxTokens: 4000 })
generateText({ model: text, prompt: text, tools, activeTools: ['list', 'toonsmith_more'] })
// @ts-expect-error: there is no such tool
generateText({ model: text, prompt: text, tools, activeTools: ['lsit'] })

const own = wrapTools([{ name: 'a', inputSchema: { type: 'object' }, execute: ({ id }: { id: number }) => [id] }], {
  owner: ({ user }: { user: string }) => user,
})
export const read: Promise<string> = own[0].execute({ id: 1 })
