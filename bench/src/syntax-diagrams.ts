import { createRequire } from 'node:module'
import { LineGrammar } from '../../packages/core/src/grammar/line-grammar.js'
import { DenseGrammar } from '../../packages/core/src/notations/dense/read/dense-grammar.js'
import { BlockGrammar } from '../../packages/core/src/notations/folded/block-grammar.js'
import { TemplateGrammar } from '../../packages/core/src/notations/lines/template.js'

/** A production as Chevrotain serialises it. */
interface Production {
  type: string
  name?: string
  label?: string
  definition?: Production[]
  separator?: Production
}

type Drawing = { toString(): string }
type Railroad = Record<
  'Diagram' | 'Sequence' | 'Choice' | 'Optional' | 'OneOrMore' | 'ZeroOrMore' | 'Terminal' | 'NonTerminal' | 'Skip',
  (...parts: unknown[]) => Drawing
>

const require = createRequire(import.meta.url)
const railroad: Railroad = require('railroad-diagrams')

function draw({ type, name, label = '', definition = [], separator }: Production): Drawing {
  // `SetAside` is how the parser keeps deep nesting off the call stack. It is no part of the notation.
  const parts = definition.filter((part) => part.definition?.[0]?.name !== 'SetAside').map(draw)
  const sequence = (): Drawing => (parts.length > 0 ? railroad.Sequence(...parts) : railroad.Skip())
  if (type === 'Terminal') return railroad.Terminal(/^[a-z]{1,2} |^[a-z]+$/.test(label) ? name : label)
  if (type === 'NonTerminal') return railroad.NonTerminal(name?.replace('OrSetAside', ''))
  if (type === 'Alternation') return railroad.Choice(0, ...parts)
  if (type === 'Option') return railroad.Optional(sequence())
  if (!type.startsWith('Repetition')) return sequence()
  return railroad[type.includes('Mandatory') ? 'OneOrMore' : 'ZeroOrMore'](sequence(), separator && draw(separator))
}

/** A page of railroad diagrams, drawn from the grammars that run in production. */
export function syntaxDiagrams(): string {
  const grammars = {
    TOON: new LineGrammar(),
    Dense: new DenseGrammar(),
    'Lines templates': new TemplateGrammar(),
    'Folded blocks': new BlockGrammar(),
  }
  const sections = Object.entries(grammars).map(([title, grammar]) => {
    const rules = (grammar.getSerializedGastProductions() as Production[]).filter(
      ({ name }) => name !== 'groupOrSetAside',
    )
    return `<h2>${title}</h2>\n${rules.map((rule) => `<h3>${rule.name}</h3>\n${railroad.Diagram(draw(rule)).toString().replaceAll('\n', '')}`).join('\n')}`
  })
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Syntax diagrams</title>
<style>body { font: 1rem system-ui, sans-serif; margin: 2rem } h3 { font-weight: normal; margin: 1rem 0 0 }
path, rect { fill: none; stroke: #444 } text { font: 13px monospace; text-anchor: middle }</style>
<h1>The syntax within a line</h1>
<p>Drawn from the parser's grammar by <code>npm run diagrams</code>. Rounded boxes are tokens. A dense row is a <i>record</i>. Indentation and tokens are defined in the specifications beside this page.</p>
${sections.join('\n')}
</html>
`
}
