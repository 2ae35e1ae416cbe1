import { getOwn } from '../value/value.js'
import { wordsOf } from '../value/words.js'
import type { Definition } from './read-definitions.js'
import type { Remark } from './remark.js'

const DESCRIBE = 'Say what it does, what it returns and when to use it.'
const FILLER = new Set(
  'a an the this that it to of for with and or some any all tool function helper utility method api endpoint do does handle handles manage manages process processes perform performs use used get gets various stuff thing things data info information operation operations request requests todo tbd description'.split(
    ' ',
  ),
)

export function invalidName({ name, isNameGiven, provider }: Definition): Remark[] {
  const [longest, signs] = [provider === 'OpenAI' ? 64 : 128, provider ? '_ and -' : '_ . and -']
  if (!isNameGiven || (name.length <= longest && (provider ? /^[\w-]+$/ : /^[\w.-]+$/).test(name))) return []
  const better = wordsOf(name).join('_').replace(/\W/g, '').slice(0, 64) || 'get_issue'
  return [
    {
      reason: `A name must be 1 to ${longest} of the characters A-Z a-z 0-9 ${signs}, or ${provider ?? 'a client'} refuses the tool.`,
      fix: `Call it ${better}.`,
    },
  ]
}

export function missingDescription({ description }: Definition): Remark[] {
  return description ? [] : [{ reason: 'It has no description, so a model has only its name to go by.', fix: DESCRIBE }]
}

export function vagueDescription({ name, description }: Definition): Remark[] {
  const stem = (word: string): string => word.replace(/s$/, '')
  const inName = new Set(wordsOf(name).map(stem))
  // Chinese and Japanese put no spaces between words, so their length is judged in characters.
  const isFull = (description.match(/[\u3040-\u9fff\uac00-\ud7af]/g) ?? []).length >= 6
  const adds = wordsOf(description).some((word) => !FILLER.has(word) && !inName.has(stem(word)))
  if (!description || isFull || (adds && wordsOf(description).length > 1)) return []
  return [{ reason: `Its description, "${description}", says no more than its name.`, fix: DESCRIBE }]
}

const SAME_VERB: Record<string, string | undefined> = {
  ...Object.fromEntries(['fetch', 'retrieve', 'read', 'load', 'show'].map((verb) => [verb, 'get'])),
  ...Object.fromEntries(['find', 'query', 'lookup'].map((verb) => [verb, 'search'])),
  ...{ remove: 'delete', add: 'create', edit: 'update', modify: 'update' },
}
const GUIDANCE =
  /\b(?:instead|rather than|prefer|unlike|deprecated|use (?:this|it) (?:tool )?(?:only )?(?:when|if|for|to))\b/i

/** Tools whose names come to the same, or whose descriptions are the same, fall in one bucket. That is linear. */
export function lookAlikes(tools: Definition[]): Map<Definition, Definition> {
  const firstWith = new Map<string, Definition>()
  const twins = new Map<Definition, Definition>()
  for (const tool of tools) {
    const words = wordsOf(tool.name).filter((word) => !/^(?:v?\d+|new|old|info|details|data)$/.test(word))
    const name = words
      // A verb with no object after it, as in git_show, is another program's command and has its own meaning.
      .map((word, at) => (at + 1 < words.length && getOwn(SAME_VERB, word)) || word.replace(/\d+$/, ''))
      .sort()
      .join(' ')
    for (const likeness of [
      `name ${name}`,
      ...(tool.description ? [`text ${wordsOf(tool.description).join(' ')}`] : []),
    ]) {
      const other = firstWith.get(likeness)
      const guides = (a: Definition, b: Definition): boolean =>
        a.description.includes(b.name) || GUIDANCE.test(a.description)
      if (other === undefined) firstWith.set(likeness, tool)
      else if (!guides(tool, other) && !guides(other, tool)) twins.set(tool, other)
    }
  }
  return twins
}

export function lookAlikeRemark(other: Definition | undefined): Remark[] {
  if (other === undefined) return []
  return [
    {
      reason: `It looks like ${other.name}, and neither says which to use.`,
      fix: `Merge the two, or add "Use this when …; otherwise use ${other.name}."`,
    },
  ]
}

const INTENT = /^(?:intent|intention|reason|reasoning|rationale|purpose|justification|explanation|why)$/i
const READS = /^(?:get|list|read|search|find|fetch|show|describe|count)$/
const RISKY =
  /^(?:delete|remove|truncate|destroy|purge|wipe|erase|kill|terminate|revoke|transfer|pay|refund|charge|deploy|exec|execute|unsafe)$/

export function intentOnReadOnly({
  name,
  readOnly = READS.test(wordsOf(name)[0] ?? ''),
  parameters,
  schema,
}: Definition): Remark[] {
  const intent = parameters.find((parameter) => {
    // A list can be filtered by a field that happens to be called "reason".
    const asksWhy =
      !/^(?:reason|purpose)$/i.test(parameter.name) ||
      /\bwhy\b|\bcall|\bneed/i.test(parameter.description) ||
      schema.required?.includes(parameter.name)
    return parameter.isTopLevel && INTENT.test(parameter.name) && asksWhy
  })
  if (!readOnly || !intent) return []
  return [
    {
      parameter: intent.path,
      reason: 'The tool only reads, so stating an intent costs tokens on every call and guards nothing.',
      fix: `Remove "${intent.name}".`,
    },
  ]
}

/** @param hintSinglesOut Whether `destructiveHint` singles tools out. Some servers set it on all that is not read-only. */
export function missingIntent(
  { name, destructive, readOnly, parameters }: Definition,
  hintSinglesOut: boolean,
): Remark[] {
  const risky =
    destructive !== false &&
    !readOnly &&
    (wordsOf(name).some((word) => RISKY.test(word)) || (destructive && hintSinglesOut))
  if (!risky || parameters.some((parameter) => wordsOf(parameter.name).some((word) => INTENT.test(word)))) return []
  return [
    {
      reason:
        'It can do harm, and the model need not say why it calls it, so whoever approves or audits the call cannot tell.',
      fix: 'Add a required string "intent": one sentence on why this call is needed.',
    },
  ]
}
