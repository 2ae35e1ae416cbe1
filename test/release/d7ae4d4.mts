// A program written against release d7ae4d4, with what that release added.
import { decode, encodeFolded, FOLDED_LEGEND } from 'toonsmith'
import {
  type CommandOutputOptions,
  type LooseObjectMaker,
  looseInput,
  type ModelOutputOptions,
  type Omission,
  type Packed,
  type PartKind,
  pack,
  packCommandOutput,
  packText,
  type TextOptions,
  toModelOutput,
  wrapTool,
} from 'toonsmith/tools'
import { z } from 'zod'

declare const log: string

export const unfolded: unknown = decode(`# ${FOLDED_LEGEND}\n${encodeFolded(log)}`)

const forCommands: CommandOutputOptions = { legend: false, tokenizer: (text) => text.length }
export const shortened: string = packCommandOutput('make', log, forCommands)

const forText: TextOptions = { keep: 'unusual', fold: true, legend: true, search: 'error', maxTokens: 500, offset: 0 }
export const parts: PartKind[] | undefined = packText(log, forText).parts

const paged: ModelOutputOptions = { offsetFrom: 'offset', maxTokens: 500, search: 'open', fold: true }
export const forModel: { type: 'text' | 'error-text'; value: string } = toModelOutput(paged)({ output: [] })

const schema = z.object({ offset: z.number().optional() })
const maker: LooseObjectMaker<z.ZodObject> = z
export const advertised: z.ZodObject = looseInput(maker, schema)
export const handler = wrapTool(({ offset }) => [offset], { ...paged, schema, structured: 'shown' })

// A program may switch over these, so none may gain a member.
const page: Packed = pack([])
export const notation: 'dense' | 'toon' | 'json' | 'lines' | 'text' = page.notation
export const part: 'text' | 'folded' | 'dense' | 'json' | undefined = parts?.[0]
export const kind: 'field' | 'items' | 'keys' | 'characters' = (page.omitted[0] satisfies Omission).kind
