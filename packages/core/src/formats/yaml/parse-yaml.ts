import { Composer, CST, type Document, isScalar, Lexer, type ParsedNode, Parser } from 'yaml'
import type { ErrorCode } from '../../errors/error-code.js'
import type { Explanation } from '../../errors/toonsmith-error.js'
import { TOO_DEEP } from '../../value/depth-limit.js'
import { textError } from '../text-error.js'

/** The library recurses, and V8 aborts the process if the stack runs out while it compiles a regular expression. */
export const MAX_YAML_DEPTH = 500

export const YAML_TOO_DEEP: Explanation = {
  ...TOO_DEEP,
  problem: 'The data is nested too deep for YAML',
  expected: `a depth of at most ${MAX_YAML_DEPTH} lists and objects`,
}

// The core schema keeps `no` a string even under "%YAML 1.1". The library's own key check takes quadratic time.
const SETTINGS = { resolveKnownTags: false, uniqueKeys: false, merge: false }

/**
 * Yields each document, and throws at the first fault. An empty one after the last is left out, since many programs
 * end every document with `---`.
 *
 * @param schema `'failsafe'` reads every scalar as its text.
 */
export function* parseYaml(
  text: string,
  onComment: (offset: number) => void,
  schema: 'core' | 'failsafe' = 'core',
): Iterable<Document.Parsed> {
  let empty: Document.Parsed | undefined
  try {
    for (const document of new Composer({ ...SETTINGS, schema }).compose(tokensOf(text, onComment))) {
      const [fault] = document.errors
      if (fault?.code === 'RESOURCE_EXHAUSTION') throw textError('TOO_DEEP', text, fault.pos[0], YAML_TOO_DEEP)
      if (fault) throw invalidYaml('SYNTAX', text, fault.pos[0], fault.message.replace(/\.$/, ''))
      // Without a `---`, what has no content is no document.
      if (isEmpty(document.contents) && !document.directives.docStart) continue
      if (empty) yield empty
      empty = isEmpty(document.contents) ? document : undefined
      if (empty === undefined) yield document
    }
  } catch (error) {
    throw error instanceof RangeError ? textError('TOO_DEEP', text, 0, YAML_TOO_DEEP) : error
  }
}

export function isEmpty(node: ParsedNode | null): boolean {
  return node === null || (isScalar(node) && node.type === 'PLAIN' && node.source === '' && node.tag === undefined)
}

/** The library would read on to the end, and build an error for every stray token. We stop at the first. */
function* tokensOf(text: string, onComment: (offset: number) => void): Iterable<CST.Token> {
  const parser = new Parser()
  let previous = ''
  for (const lexeme of new Lexer().lex(text)) {
    // The text of a scalar follows its mark, and may start with "#".
    if (lexeme[0] === '#' && previous !== CST.SCALAR) onComment(parser.offset)
    previous = lexeme
    for (const token of parser.next(lexeme)) {
      yield token
      if (token.type === 'error') return
    }
    // The stack also holds the document and a scalar.
    if (parser.stack.length > MAX_YAML_DEPTH + 2) throw textError('TOO_DEEP', text, parser.offset, YAML_TOO_DEEP)
  }
  yield* parser.end()
}

export function invalidYaml(code: ErrorCode, text: string, offset: number, problem: string): Error {
  const isTab = /^ *\t/.test(text.slice(text.lastIndexOf('\n', offset - 1) + 1))
  return textError(code, text, offset, {
    problem: `Invalid YAML: ${problem}`,
    expected: 'each key once and a scalar, indentation by spaces, and an alias after the end of its anchor',
    hint: isTab
      ? 'This line is indented with a tab, which YAML forbids. Use spaces, for example with: expand -i -t 2'
      : 'Quote text that holds ": " or starts with a sign: note: "a: b"',
  })
}
