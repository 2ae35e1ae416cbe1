import type { AbsorbRules } from '../../absorb/mend.js'
import { equalValues } from '../../value/equal-values.js'
import { namesAThing } from '../../value/id-keys.js'
import type { Value } from '../../value/value.js'
import { fieldsOf } from '../../value/value.js'
import { wordsOf } from '../../value/words.js'
import { type FailedCall, propertiesOf, wouldAbsorb } from './failed-call.js'

const FREE_TEXT = /^(?:query|title|text|body|content)s?$/
const RESTRAINS = /dry|preview|simulat|confirm|check|test/i

/** What one mistake turned out to mean. `undefined` once two corrections have disagreed. */
type Lessons<T> = Map<string, T | undefined>

function learn<T extends Value>(lessons: Lessons<T>, mistake: string, meaning: T): void {
  lessons.set(mistake, !lessons.has(mistake) || equalValues(lessons.get(mistake), meaning) ? meaning : undefined)
}

const settled = <T>(lessons: Lessons<T>): [string, T][] =>
  [...lessons].filter((lesson): lesson is [string, T] => lesson[1] !== undefined)

/** Rules for one tool, from each failed call and the corrected call that followed it. */
export function proposeRules(failures: FailedCall[]): AbsorbRules | undefined {
  // `null` is an argument that was simply dropped.
  const names: Lessons<string | null> = new Map()
  const values = new Map<string, Lessons<Value>>()
  /** For each wrong value, the corrected calls that followed it. */
  const witnesses = new Map<string, Set<Value>>()
  for (const call of failures) {
    const { args, corrected } = call
    if (corrected === undefined) continue
    const properties = propertiesOf(call)
    const gone = Object.keys(args).filter(
      (key) => !Object.hasOwn(corrected, key) && !Object.hasOwn(properties ?? {}, key),
    )
    const added = Object.keys(corrected).filter((key) => !Object.hasOwn(args, key))
    for (const [key, wrong] of Object.entries(args)) {
      const sameValue = added.filter((name) => equalValues(corrected[name], wrong))
      const [renamed, rival] = sameValue.length > 0 ? sameValue : gone.length === 1 ? added : []
      const name = gone.includes(key) ? (rival === undefined ? renamed : undefined) : key
      if (gone.includes(key) && (name !== undefined || added.length === 0)) learn(names, key, name ?? null)
      if (name === undefined || !isSynonym(call, name, wrong, corrected[name])) continue
      const mistake = `${name}\n${wrong}`
      witnesses.set(mistake, (witnesses.get(mistake) ?? new Set()).add(corrected))
      values.set(name, values.get(name) ?? new Map())
      learn(values.get(name) as Lessons<Value>, String(wrong), corrected[name])
    }
  }
  const rename = settled(names).filter((lesson): lesson is [string, string] => lesson[1] !== null)
  // Dropping an argument such as dry_run would make a call do more than was asked.
  const mayIgnore = (name: string): boolean => !failures.some(({ destructive }) => destructive) && !RESTRAINS.test(name)
  const ignore = settled(names).flatMap(([name, meaning]) => (meaning === null && mayIgnore(name) ? [name] : []))
  // A model that is refused one value may just settle for another. Only the same choice again suggests a synonym.
  const isConfirmed = (name: string, wrong: string): boolean => (witnesses.get(`${name}\n${wrong}`)?.size ?? 0) > 1
  const synonyms = [...values]
    .map(
      ([name, lessons]) =>
        [name, Object.fromEntries(settled(lessons).filter(([wrong]) => isConfirmed(name, wrong)))] as const,
    )
    .filter(([, table]) => Object.keys(table).length > 0)
  const rules: AbsorbRules = {
    ...(rename.length > 0 && { rename: Object.fromEntries(rename) }),
    ...(synonyms.length > 0 && { values: Object.fromEntries(synonyms) }),
    ...(ignore.length > 0 && { ignore }),
  }
  // Any rules, even none, turn on the mending that follows from the schema, which is not proposed for a destructive tool.
  if (failures.some(({ destructive }) => destructive))
    return Object.keys(rules).length > 0 ? { ...rules, destructive: true } : undefined
  return Object.keys(rules).length > 0 || failures.some((call) => wouldAbsorb(call, { absorb: {} })) ? rules : undefined
}

function isSynonym(call: FailedCall, name: string, wrong: Value, right: Value | undefined): boolean {
  if (typeof wrong === 'object' || typeof right === 'object' || right === undefined || String(wrong) === String(right))
    return false
  const { enum: choices, type } = fieldsOf(propertiesOf(call)?.[name])
  if (Array.isArray(choices)) return !choices.includes(wrong)
  const isWord = (value: Value): boolean => /^\p{L}[\p{L} _-]{0,29}$/u.test(String(value))
  const isClosedSet =
    /one of|enum|invalid|must be|expected/i.test(call.error) || (type !== undefined && type !== 'string')
  // That one id or query was wrong and another right teaches nothing about the next call.
  const isParticular = namesAThing(name) || FREE_TEXT.test(wordsOf(name).at(-1) ?? '')
  return isClosedSet && isWord(wrong) && (isWord(right) || typeof right !== 'string') && !isParticular
}
