import { parseContainer } from '../formats/json/read-json.js'
import type { Settings } from '../present/job.js'
import { CHANGED_FILE, selectIn } from '../present/omit/selector.js'
import type { Origin, Output, Reading } from '../present/output.js'
import { readOutput } from '../present/read/read-output.js'
import { fieldsOf, isObject, type Value, type ValueObject } from '../value/value.js'
import type { Call, CallSettings } from './call.js'
import { audienceOf, headedWords, isForModelOnly, reachesModel, textOf, wordsIn } from './content-blocks.js'
import { originOfCall } from './origin/call.js'
import type { Part } from './share-budget.js'

/** A part of a result, and the blocks that it stands for. It takes the place of the first. */
export interface BlockPart extends Part {
  blocks: Value[]
}

/** How a call's text is to be read. */
export interface Provenance {
  origin: Origin | undefined
  /** Whether `omit` or `fields` took anything from it. */
  isChanged: boolean
}

/** The longest text among a result's blocks, by which the result is judged. */
export function mainBlockOf(blocks: Value[]): Value {
  const sizeOf = (block: Value): number => wordsIn(block)?.length ?? -1
  return blocks.reduce((best, block) => (sizeOf(block) > sizeOf(best) ? block : best), null)
}

export function originOf({ tool, args, settings, originOf: own }: Call, output: string): Origin | undefined {
  if (settings.verbatim !== undefined) return settings.verbatim ? 'file' : undefined
  return own ? own(output) : originOfCall(tool, args, output)
}

/** `omit` has been applied by now. A file that it changed cannot be quoted in an edit, and so may as well be data. */
export function readPart(output: Output, { origin, isChanged }: Provenance, settings: CallSettings): Reading {
  const { labels, sharedPaths } = settings
  const read = (source?: Origin): Reading =>
    selectIn(readOutput({ ...output, source }, settings), { labels, sharedPaths })
  if (origin !== 'file' || !isChanged || 'value' in output) return read(origin)
  const asData = read()
  const reading = asData.what.kind === 'data' ? asData : read(origin)
  return { ...reading, notes: [CHANGED_FILE, ...(reading.notes ?? [])] }
}

/** The words around a result, and a question, go with its main part only. */
export function forOtherParts({ fold, legend, names, reader, notation, tokenizer, maxTokens }: Settings): Settings {
  return { fold, legend, names, reader, tokenizer, maxTokens, notation: notation === 'lines' ? undefined : notation }
}

/** The blocks of text that reach the model, of which those that hold a record each become one list. */
export function partsOfBlocks(blocks: Value[], provenance: Provenance, settings: CallSettings): BlockPart[] {
  const { keepWhole = [] } = settings
  const isOurs = (block: Value): boolean =>
    reachesModel(block) && (keepWhole.includes('resources') ? textOf : wordsIn)(block) !== undefined
  const ours = blocks.filter(isOurs)
  const runs = provenance.origin === undefined ? runsOfRecords(ours) : ours.map((block) => [block])
  return runs.map((run) => partOf(run, provenance, settings))
}

/** Too many parts to give each a notice of its own are cut as one, for each audience. */
export function joinParts(parts: BlockPart[], provenance: Provenance, settings: CallSettings): BlockPart[] {
  const byAudience = new Map<string, Value[]>()
  for (const block of parts.flatMap(({ blocks }) => blocks)) {
    const group = byAudience.get(`${audienceOf(block)}`) ?? []
    byAudience.set(`${audienceOf(block)}`, group)
    group.push(block)
  }
  return [...byAudience.values()].map((group) => partOf(group, provenance, settings))
}

function partOf(blocks: Value[], provenance: Provenance, settings: CallSettings): BlockPart {
  const texts = blocks.map((block) => (blocks.length > 1 ? headedWords : wordsIn)(block) as string)
  // A document may be quoted in an edit, and what a person reads as well is not ours to respell.
  const isResource = blocks.some((block) => textOf(block) === undefined)
  const origin = isResource ? 'file' : blocks.every(isForModelOnly) ? provenance.origin : 'raw'
  const isList = origin === undefined && texts.length > 1 && texts.every((text) => parseContainer(text) !== undefined)
  const text = isList ? `[${texts.join(',')}]` : texts.join('\n')
  return { blocks, reading: readPart({ text }, { ...provenance, origin }, settings), settings: forOtherParts(settings) }
}

function runsOfRecords(blocks: Value[]): Value[][] {
  if (blocks.length === 1) return [blocks]
  const runs: Value[][] = []
  let last: ValueObject | undefined
  for (const block of blocks) {
    const value = isForModelOnly(block) ? parseContainer(textOf(block) ?? '') : undefined
    const record = isObject(value) ? value : undefined
    const run = runs[runs.length - 1]
    if (last && record && areAlike(last, record) && `${audienceOf(block)}` === `${audienceOf(run[0])}`) run.push(block)
    else runs.push([block])
    last = record
  }
  return runs
}

function areAlike(one: ValueObject, other: ValueObject): boolean {
  const [keys, others] = [Object.keys(one), Object.keys(other)]
  return 2 * keys.filter((key) => Object.hasOwn(other, key)).length >= Math.max(1, Math.min(keys.length, others.length))
}

/** A part's first block, with the text that is shown for all of its blocks. */
export function blockFor({ blocks }: BlockPart, text: string): Value {
  const { resource, ...first } = fieldsOf(blocks[0])
  if (blocks.length === 1 && text === wordsIn(blocks[0])) return blocks[0]
  return blocks.length === 1 && resource !== undefined
    ? { ...first, resource: { ...fieldsOf(resource), text } }
    : { ...first, type: 'text', text }
}
