import type { BodyReader } from '../../decode/line-syntax.js'
import type { Reading } from '../../decode/notation.js'
import { ScopeStack } from '../../decode/scope-stack.js'
import { ToonSyntax } from './toon-syntax.js'

export function openToon({ line, sink, settings }: Reading): BodyReader {
  return new ScopeStack(line, new ToonSyntax(settings.strict), sink, settings)
}
