import { EmbeddedActionsParser, type IParserErrorMessageProvider, type IToken, type TokenType } from 'chevrotain'
import { VOCABULARY } from './tokens.js'

/** What a grammar expected, and where it stopped. */
export interface Mismatch {
  /** `Infinity` at the end of the input. */
  offset: number
  expected: string
  rule: string
}

let lastMismatch: Mismatch

function note(actual: IToken, expected: (TokenType | undefined)[], rule: string): string {
  const labels = expected.map((type) => type?.LABEL ?? 'nothing more')
  const names = [...new Set(labels)].map((label) => (label.length > 3 ? label : `"${label}"`))
  const offset = Number.isNaN(actual.startOffset) ? Number.POSITIVE_INFINITY : actual.startOffset
  lastMismatch = { offset, expected: names.join(' or '), rule }
  return ''
}

const firstTokens = (paths: TokenType[][]): TokenType[] => paths.map((path) => path[0])

// Chevrotain asks for a message string. We want the facts, to word them with the line at hand.
const errorMessageProvider: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ actual, expected, ruleName }) => note(actual, [expected], ruleName),
  buildNotAllInputParsedMessage: ({ firstRedundant, ruleName }) => note(firstRedundant, [undefined], ruleName),
  buildNoViableAltMessage: ({ actual, expectedPathsPerAlt, ruleName }) =>
    note(actual[0], firstTokens(expectedPathsPerAlt.flat()), ruleName),
  buildEarlyExitMessage: ({ actual, expectedIterationPaths, ruleName }) =>
    note(actual[0], firstTokens(expectedIterationPaths), ruleName),
}

/** What all our grammars share: the vocabulary, one token of look-ahead, and how a mismatch is reported. */
export abstract class Grammar extends EmbeddedActionsParser {
  /** @param validate Check the grammar for ambiguity. The tests do; it would only slow down start-up. */
  constructor(validate: boolean) {
    super(VOCABULARY, { maxLookahead: 1, skipValidations: !validate, errorMessageProvider })
  }

  protected abstract mismatchError(mismatch: Mismatch): Error

  /** Runs `rule` over all of `tokens`. */
  protected run<T>(tokens: IToken[], rule: () => T): T {
    this.input = tokens
    const result = rule.call(this)
    // The parser outlives the document, and must not keep it in memory through its last tokens.
    tokens.length = 0
    if (this.hasFailed()) throw this.mismatchError(lastMismatch)
    return result
  }

  // The public `errors` getter clones its array, which is too dear for every line.
  private hasFailed(): boolean {
    return (this as unknown as { _errors: unknown[] })._errors.length > 0
  }
}
