import type { Interpretation } from 'toonsmith/present'
import { commandLine } from 'toonsmith/private'
import type { PackOptions } from 'toonsmith/tools'
import type { Choice, Question, Written } from './messages.js'

type Options = Pick<PackOptions, 'notation' | 'template' | 'omit' | 'fold' | 'maxTokens' | 'tokenizer'>

/** The options of `pack` that give a choice. The page, its command and its code all come from these. */
export function optionsFor(choice: Choice, { omit, template, maxTokens, tokenizer }: Question): Options {
  const common = { maxTokens, tokenizer: tokenizer === 'o200k_base' ? undefined : tokenizer }
  if (choice === 'input') return common
  if (choice === 'folded') return { fold: true, ...common }
  // A template names its fields itself.
  if (choice === 'lines') return { template, ...common }
  return { notation: choice, omit: omit.length > 0 ? omit : undefined, ...common }
}

export function recipeFor(choice: Choice, question: Question, what: Interpretation): Written['recipe'] {
  if (choice === 'input' && question.maxTokens === undefined) return undefined
  const given = Object.entries(optionsFor(choice, question)).filter(([, value]) => value !== undefined)
  const flags = given.flatMap(([name, value]) => [
    name === 'maxTokens' ? '--max-tokens' : `--${name}`,
    ...(value === true ? [] : [`${value}`]),
  ])
  const reading = choice === 'input' ? ['--raw'] : question.format ? ['--from', question.format] : []
  const options = `{ ${given.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(', ')} }`
  const code =
    choice === 'input' || what.kind !== 'data'
      ? ['import { packText } from "toonsmith/tools"', '', `const { text } = packText(output, ${options})`]
      : [
          'import { readAs } from "toonsmith/formats"',
          'import { pack } from "toonsmith/tools"',
          '',
          `const value = readAs("${what.format}", output, { numbers: "exact" })`,
          `const { text } = pack(value, ${options})`,
        ]
  return { command: `${commandLine(['pack', ...reading, ...flags])} < output.txt`, code: code.join('\n') }
}
