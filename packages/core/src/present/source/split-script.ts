/** A shell script, or a program and its arguments. */
export type Command = string | string[]
/** The words of each program between the `|`s. */
export type Pipeline = string[][]

const TOKEN =
  /(\d?>>?&?\s*[^\s;&|()<>]*)|(\|\||&&|[;&()`\n])|(\|&?)|((?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s;&|()<>`"'])+)/gs
const QUOTING = /"((?:[^"\\]|\\.)*)"|'([^']*)'|\\(.)/gs
const KEYWORD = /^(?:do|then|else|if|while|time|!|\{|\w+=.*)$/

/** Enough of a shell's syntax to see which programs a script runs, and on what. Where output is sent is left out. */
export function splitScript(script: string): Pipeline[] {
  const pipelines: Pipeline[] = [[[]]]
  for (const [, , separator, pipe, word] of script.matchAll(TOKEN)) {
    const pipeline = pipelines[pipelines.length - 1]
    const words = pipeline[pipeline.length - 1]
    if (separator) pipelines.push([[]])
    else if (pipe) pipeline.push([])
    else if (word && (words.length > 0 || !KEYWORD.test(word))) words.push(unquote(word))
  }
  return pipelines.map((pipeline) => pipeline.filter((words) => words.length > 0)).filter(({ length }) => length > 0)
}

function unquote(word: string): string {
  return word.replace(
    QUOTING,
    (_, double, single, escaped) => double?.replace(/\\(["\\$`])/g, '$1') ?? single ?? escaped,
  )
}
