import type { BodyReader } from '../../../decode/line-syntax.js'
import { precedesBody, type Reading } from '../../../decode/notation.js'
import { ScopeStack } from '../../../decode/scope-stack.js'
import { isDeclaration } from '../../names/name-syntax.js'
import { DenseNames } from './dense-names.js'
import { DenseSyntax } from './dense-syntax.js'

/** Reads a dense body that starts with `~let` lines. */
export class DeclaringReader implements BodyReader {
  private readonly syntax: DenseSyntax
  private body: BodyReader | undefined

  constructor(private readonly reading: Reading) {
    this.syntax = new DenseSyntax(reading.line, reading.settings, new DenseNames(reading.line))
  }

  readLine(): void {
    const { line, sink, settings } = this.reading
    if (this.body === undefined && precedesBody(this.reading)) return
    if (isDeclaration(line.text, line.start)) {
      if (this.body) throw this.misplaced('A name is declared after the data has begun')
      this.syntax.readDeclaration(line)
    } else {
      this.body ??= new ScopeStack(line, this.syntax, sink, settings)
      this.body.readLine()
    }
  }

  finish(): void {
    if (this.body === undefined) throw this.misplaced('No data follows the names')
    this.body.finish()
  }

  private misplaced(problem: string): Error {
    const { line } = this.reading
    return line.error('BAD_NAME', line.start, {
      problem,
      expected: 'the marker, then every ~let line, and then the data',
      hint: 'For example: ~dense, ~let §repo = acme/shop, path: §repo/src and ~end, each on a line of its own.',
    })
  }
}
