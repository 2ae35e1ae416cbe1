import { type MarkedNotation, precedesBody } from '../../decode/notation.js'
import { ScopeStack } from '../../decode/scope-stack.js'
import { isDeclaration } from '../names/name-syntax.js'
import { DeclaringReader } from './read/declaring-reader.js'
import { DenseSyntax } from './read/dense-syntax.js'

export const DENSE_MARKER = '~dense'

export const dense: MarkedNotation = {
  marker: DENSE_MARKER,
  opening: new RegExp(`^${DENSE_MARKER}$`),
  openBody(reading) {
    const { line, sink, settings } = reading
    if (isDeclaration(line.text, line.start)) return new DeclaringReader(reading)
    return precedesBody(reading) ? undefined : new ScopeStack(line, new DenseSyntax(line, settings), sink, settings)
  },
}
