import { Composer, type CST, Lexer, type ParsedNode, Parser } from 'yaml'
import type { ErrorCode } from '../../errors/error-code.js'
import type { Explanation } from '../../errors/toonsmith-error.js'
import { MAX_DEPTH, TOO_DEEP } from '../../value/depth-limit.js'
import { textError } from '../text-error.js'

export const YAML_TOO_DEEP: Explanation = {
  ...TOO_DEEP,
  problem: 'The data is nested too deep for YAML',
  expected: 'a depth of at most 1000 lists and objects, and in YAML no more than the call stack allows',
}

// The core schema keeps `no` a string even under "%YAML 1.1". The library's own key check takes quadratic time.
const SETTINGS = { schema: 'core', resolveKnownTags: false, uniqueKeys: false, merge: false }

/** Yields the syntax tree of each document, and throws at the first fault. */
export function* parseYaml(text: string): Iterable<ParsedNode | null> {
  try {
    for (const { errors, contents } of new Composer(SETTINGS).compose(tokensOf(text))) {
      const [fault] = errors
      if (fault?.code === 'RESOURCE_EXHAUSTION') throw textError('TOO_DEEP', text, fault.pos[0], YAML_TOO_DEEP)
      if (fault) throw invalidYaml('SYNTAX', text, fault.pos[0], fault.message.replace(/\.$/, ''))
      yield contents
    }
  } catch (error) {
    throw error instanceof RangeError ? textError('TOO_DEEP', text, 0, YAML_TOO_DEEP) : error
  }
}

/** The library would read on to the end, and build an error for every stray token. We stop at the first. */
function* tokensOf(text: string): Iterable<CST.Token> {
  const parser = new Parser()
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token
      if (token.type === 'error') return
    }
    // The stack also holds the document and a scalar.
    if (parser.stack.length > MAX_DEPTH + 2) throw textError('TOO_DEEP', text, parser.offset, TOO_DEEP)
  }
  yield* parser.end()
}

export function invalidYaml(code: ErrorCode, text: string, offset: number, problem: string): Error {
  return textError(code, text, offset, {
    problem: `Invalid YAML: ${problem}`,
    expected: 'each key once and a scalar, indentation by spaces, and an alias after the end of its anchor',
    hint: 'Quote text that holds ": " or starts with a sign: note: "a: b"',
  })
}
