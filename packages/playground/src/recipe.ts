import { filterFor } from 'toonsmith/present'
import { commandLine } from 'toonsmith/private'
import type { PackOptions } from 'toonsmith/tools'
import type { Choice, Question, Written } from './messages.js'
import type { Study } from './study.js'

/**
 * The options of `pack` that give a choice, or the cheapest if there is none. The page, its command and its code all
 * come from these.
 */
export function optionsFor(choice: Choice | undefined, question: Question): PackOptions {
  const { omit, template, maxTokens, keep, tokenizer, names, reader } = question
  const budget = { maxTokens, ...(maxTokens !== undefined && (keep === 'start' ? { offset: 0 } : { keep })) }
  const common = { ...budget, tokenizer: tokenizer === 'o200k_base' ? undefined : tokenizer }
  if (choice === 'input') return common
  // A template names its fields itself.
  if (choice === 'lines') return { template, ...common }
  const notation = choice === 'folded' ? undefined : choice
  return { fold: true, notation, names, reader, omit: omit.length > 0 ? omit : undefined, ...common }
}

function flagsOf([name, value]: [string, unknown]): string[] {
  const flag = name === 'maxTokens' ? 'max-tokens' : name
  return value === false ? [`--no-${flag}`] : value === true ? [`--${flag}`] : [`--${flag}`, `${value}`]
}

export function recipeFor(
  choice: Choice | undefined,
  question: Question,
  { reading, list, needsFormat }: Study,
  isAsItCame: boolean,
): Written['recipe'] {
  if (choice === 'input' && question.maxTokens === undefined) return undefined
  const given = Object.entries(optionsFor(choice, question)).filter(([, value]) => value !== undefined)
  const path = choice === 'lines' ? (list?.path ?? []) : []
  const { what } = reading
  const format = choice === 'lines' && what.kind === 'data' ? what.format : needsFormat ? question.format : undefined
  const input = choice === 'input' ? ['--raw'] : format ? ['--from', format] : []
  const filter = path.length > 0 ? ['--jq', filterFor(path)] : []
  const options = `{ ${given.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(', ')} }`
  const steps = path.map((step) => `[${JSON.stringify(step)}]`).join('')
  // A value has no text of its own to stay as it came.
  const isText = choice === 'input' || (isAsItCame && format !== undefined)
  const packer = isText ? 'packText' : 'pack'
  const code =
    isText || format === undefined
      ? [`import { ${packer} } from "toonsmith/tools"`, '', `const { text } = ${packer}(output, ${options})`]
      : [
          'import { readAs } from "toonsmith/formats"',
          'import { pack } from "toonsmith/tools"',
          '',
          `const value = readAs("${format}", output, { numbers: "exact" })${steps}`,
          `const { text } = pack(value, ${options})`,
        ]
  const command = `npx ${commandLine(['pack', 'output.txt', ...input, ...filter, ...given.flatMap(flagsOf)])}`
  return { command, code: code.join('\n') }
}

/** jq would make the page several times as heavy, so the question is asked with the command. */
export function questionFor({ format }: Question, { list }: Study): string {
  const filter = list ? `${filterFor(list.path)} | length` : 'keys'
  return `npx ${commandLine(['pack', 'output.txt', { from: format, jq: filter }])}`
}
