import { checkRules } from '../absorb/mend.js'
import { badOption, checkOptions, oneOf, wholeNumber } from '../errors/bad-option.js'
import { quoteInput } from '../errors/quote-input.js'
import { typeError } from '../errors/toonsmith-error.js'
import { RecordLayout } from '../notations/lines/encode-records.js'
import { nearest } from '../paths/nearest.js'
import { PathMatcher } from '../paths/path-matcher.js'
import { counterFor, type Tokenizer } from '../tokens/count-tokens.js'

/** Throws if an option's value is wrong. */
type Check = (name: string, given: unknown) => unknown

const that =
  (test: (given: unknown) => boolean, expected: string, example: string): Check =>
  (name, given) => {
    if (!test(given)) throw badOption(name, given, expected, `${name}: ${example}`)
  }
const isText = (given: unknown): boolean => typeof given === 'string'
const isTable = (given: unknown): boolean => typeof given === 'object' && given !== null && !Array.isArray(given)
const isFunction = (given: unknown): boolean => typeof given === 'function'
const hasMethods = (given: unknown, ...names: string[]): boolean =>
  names.every((name) => isFunction(Object(given)[name]))

const flag = that((given) => typeof given === 'boolean', 'true or false', 'true')
const text = (example: string): Check => that(isText, 'text', `'${example}'`)
const texts = (example: string): Check => that((given) => [given].flat().every(isText), 'text', `['${example}']`)
const callback = (example: string): Check => that(isFunction, 'a function', example)
const paths: Check = (name, given) => PathMatcher.of(name, given as string[])
const choice =
  (...choices: string[]): Check =>
  (name, given) =>
    oneOf(name, given, choices)
const whole =
  (least: number, example: number): Check =>
  (name, given) =>
    wholeNumber(name, given, least, example)
const labels: Check = (name, given) => {
  const isRight = isTable(given) && Object.values(given as object).every(isTable)
  if (!isRight) throw badOption(name, given, 'words by code for each path', "labels: { priority: { 1: 'urgent' } }")
  paths(name, Object.keys(given as object))
}

export const CHOICES = {
  keep: ['start', 'ends', 'unusual', 'overview'],
  notation: ['auto', 'dense', 'toon', 'json', 'lines'],
  reader: ['large', 'small'],
}
const KEPT_WHOLE = ['errors', 'resources', 'files']

/** Every option, by its group, with its check. The types, the flags and the manual are tested against this. */
export const SETTINGS = /* @__PURE__ */ settings()

// A function, so that a bundler can leave the checks out, and the vocabulary with them.
function settings() {
  return {
    writing: {
      maxTokens: (name, given) => given === null || wholeNumber(name, given, 1, 2000),
      keep: choice(...CHOICES.keep),
      omit: paths,
      fields: paths,
      labels,
      summary: text('3 open issues'),
      noun: text('issues'),
      context: that(isTable, 'facts by name', "{ timeZone: 'UTC' }"),
      notes: texts('Prices are in cents.'),
      next: texts('get_issue for details'),
      notation: choice(...CHOICES.notation),
      template: (_, given) => new RecordLayout(given as string, []),
      literal: paths,
      patterns: flag,
      defaults: flag,
      fold: flag,
      legend: flag,
      names: flag,
      reader: choice(...CHOICES.reader),
    },
    asking: {
      offset: whole(0, 20),
      search: text('timeout'),
      regex: text('^E '),
      lines: that((given) => isText(given) || typeof given === 'number', 'FIRST-LAST', "'120-160'"),
    },
    counting: { tokenizer: (_, given) => counterFor(given as Tokenizer) },
    paging: { offsetFrom: text('offset') },
    handler: {
      cursorFrom: text('cursor'),
      schema: that((given) => Object(given) === given, 'a JSON Schema or a Zod object', 'z.object({ id: z.string() })'),
      rules: (_, given) => checkRules(given),
      destructive: flag,
      perCall: callback('(result) => ({ summary: result.title })'),
      structured: that((given) => typeof given === 'boolean' || given === 'shown', "true, false or 'shown'", 'true'),
    },
    tool: {
      enabled: flag,
      hidden: flag,
      description: text('Finds issues by their title.'),
      verbatim: flag,
      keepWhole: that(
        (given) => Array.isArray(given) && given.every((each) => KEPT_WHOLE.includes(each)),
        `a list of any of ${KEPT_WHOLE.join(', ')}`,
        "['errors']",
      ),
      absorb: (_, given) => typeof given === 'boolean' || checkRules(given),
      jq: that(
        (given) => typeof given === 'boolean' || isFunction(given),
        'true, false or a function like runJq',
        'false',
      ),
    },
    mcpTool: { brief: flag, textOnly: flag },
    kit: {
      tools: that(isTable, "settings by a tool's name", '{ search: { maxTokens: 500 } }'),
      store: that(
        (given) => hasMethods(given, 'get', 'set', 'delete'),
        'an object with get, set and delete',
        'new Keyv()',
      ),
      ttl: whole(1, 3_600_000),
      storeTimeout: whole(1, 1000),
      owner: callback('({ authInfo }) => authInfo?.clientId'),
      log: that((given) => isText(given) || isFunction(given), "a file's name, or a function", "'calls.jsonl'"),
    },
    server: { observe: flag },
  } satisfies Record<string, Record<string, Check>>
}

/** Of the options whose default does not depend on the result. Any other flag is off, and there is no budget. */
export const DEFAULTS = { names: true, notation: 'auto', reader: 'large', ttl: 3_600_000, storeTimeout: 1000 } as const

export type Group = keyof typeof SETTINGS
type NameIn<Each extends Group> = Each extends Group ? keyof (typeof SETTINGS)[Each] : never

export const namesIn = (groups: readonly Group[]): string[] => groups.flatMap((group) => Object.keys(SETTINGS[group]))

/** Those of the given options, or flags, that are of these groups. */
export function settingsAmong<Options>(given: object, groups: readonly Group[]): Options {
  const names = namesIn(groups)
  const entries = Object.entries(given).filter(([name, value]) => names.includes(name) && value !== undefined)
  return Object.fromEntries(entries) as Options
}

/**
 * Refuses an unknown option or a wrong value. It does not compile for a type with an option that the groups lack.
 *
 * @param taker As the error names it.
 */
export function checkSettings<Options extends object, Each extends Group>(
  given: Options & Record<Exclude<keyof Options, NameIn<Each>>, never>,
  groups: readonly Each[],
  taker: string,
): void {
  checkOptions(given)
  const checks = new Map<string, Check>(groups.flatMap((group) => Object.entries(SETTINGS[group])))
  for (const [name, value] of Object.entries(given)) {
    const check = checks.get(name)
    if (check === undefined && value !== undefined) throw unknownOption(name, [...checks.keys()], taker)
    if (value !== undefined) check?.(name, value)
  }
}

function unknownOption(name: string, known: string[], taker: string): Error {
  const isOfKit = namesIn(['tool', 'mcpTool', 'kit', 'server']).includes(name)
  return typeError({
    code: 'BAD_OPTION',
    problem: `${taker} has no option ${quoteInput(name)}`,
    expected: `one of ${known.join(', ')}`,
    hint: isOfKit ? 'It is an option of wrapServer.' : `The nearest is ${quoteInput(nearest(name, known, 1)[0])}.`,
  })
}
