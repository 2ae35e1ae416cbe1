import type { FrameOptions } from './options.js'

/** What stays of a result that is over budget. */
export type Keep = NonNullable<FrameOptions['keep']>

/** All that one way in does differently from another. An option that a caller gives overrules its cell. */
export interface Policy {
  /** The text that is taken for data where nobody named a format. `'json'` includes dense and lines. */
  reads: 'nothing' | 'json' | 'any'
  fold: boolean
  /** Whether `fold` may write lines under templates. It is the same in every row, and only the reader changes it. */
  foldsLines: boolean
  /** The notations that data may be written in. */
  notations: readonly ('dense' | 'toon' | 'json')[]
  /** Whether data may stay the text that it came as, where that is no dearer. */
  mayKeepInput: boolean
  cut: Keep
  /** Whether a budget applies to what must stay verbatim. */
  cutsVerbatim: boolean
  /** `'once'` gives each legend with the first result that needs it and is still the cheaper for it. */
  legend: 'never' | 'once'
  /** What is said to be empty: any result that holds nothing, such as `[]`, or only a text of no characters. */
  saysEmpty: 'always' | 'no text' | 'never'
  /** Whether `summary`, `context`, `notes` and `next` go around text, as they do around data. */
  framesText: boolean
  /** A document reads back: it has no sentences, and a legend is a comment whose tokens count against its notation. */
  writes: 'message' | 'document'
  /** The cells that change when folding is on. */
  withFold?: Partial<Pick<Policy, 'reads' | 'cut'>>
}

const USUAL: Policy = {
  reads: 'any',
  fold: false,
  foldsLines: true,
  notations: ['dense', 'toon', 'json'],
  mayKeepInput: true,
  cut: 'start',
  cutsVerbatim: true,
  legend: 'never',
  saysEmpty: 'always',
  framesText: true,
  writes: 'message',
}

const CONVERTER: Policy = { ...USUAL, saysEmpty: 'never', writes: 'document' }

/** A row for each way in. docs/ways-in.md shows this table, and a test holds the two together. */
export const POLICIES = {
  /** `--to auto`, and what `compare` and the playground count. */
  auto: CONVERTER,
  /** Only dense has an end, by which a reader can tell one batch from the next. */
  follow: { ...CONVERTER, notations: ['dense'] },
  packCommand: USUAL,
  /** Programs give its `payload` to `unpack`, which reads only our notations and JSON. */
  packAsJson: { ...USUAL, mayKeepInput: false },
  run: { ...USUAL, cut: 'unusual', saysEmpty: 'no text', withFold: { cut: 'overview' } },
  /** `hook` and `packCommandOutput`. */
  hook: { ...USUAL, fold: true, cut: 'overview', cutsVerbatim: false, legend: 'once', saysEmpty: 'never' },
  /** And `wrapServer`. */
  proxy: {
    ...USUAL,
    reads: 'json',
    legend: 'once',
    saysEmpty: 'never',
    framesText: false,
    withFold: { reads: 'any', cut: 'overview' },
  },
  /** `wrapTools`. */
  tools: { ...USUAL, reads: 'json', legend: 'once', withFold: { reads: 'any', cut: 'overview' } },
  /** `pack`, `wrapTool` and `toModelOutput`. */
  library: { ...USUAL, reads: 'nothing', withFold: { reads: 'any' } },
  /** `toModelOutput`, given the result of an MCP tool. */
  mcpResult: { ...USUAL, reads: 'json', saysEmpty: 'no text', withFold: { reads: 'any' } },
  packText: { ...USUAL, reads: 'nothing' },
} satisfies Record<string, Policy>

/** A policy as it applies to one call. */
export function settlePolicy(policy: Policy, fold = policy.fold): Policy {
  return fold ? { ...policy, ...policy.withFold, fold } : { ...policy, fold }
}
