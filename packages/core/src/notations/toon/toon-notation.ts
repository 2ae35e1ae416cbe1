import type { BodyReader } from '../../decode/line-syntax.js'
import type { Reading } from '../../decode/notation.js'
import { ScopeStack } from '../../decode/scope-stack.js'
import { ToonSyntax } from './toon-syntax.js'

export const TOON_LEGEND =
  'TOON is JSON by indentation. key[N]: a,b is a list; key[N]{a,b}: heads N rows, cells in header order; [N:] rows start with their key.'

export function openToon({ line, sink, settings }: Reading): BodyReader {
  return new ScopeStack(line, new ToonSyntax(settings.strict), sink, settings)
}
