const STRING_OR_COMMENT = /"(?:[^"\\]|\\[^(]|\\\((?:[^()]|\([^()]*\))*\))*"|#.*/g
/** Arithmetic, ordering, or a comparison with a number. `//` is jq's default. */
const CALCULATION =
  /[-+*%<>]|(?<!\/)\/(?!\/)|(?<![.$\w])(?:add|sort|sort_by|min|max|min_by|max_by)\b|[=!]=\s*\.?\d|(?<![\w$.])\d+\s*[=!]=/

/** The code on either side of one mention of a key. */
export interface Use {
  before: string
  after: string
}

/** As much of a jq filter as can be told without parsing it: which keys it names, and whether it calculates. */
export class FilterText {
  /** With the strings blanked, but for the code in them, and each character in its place. */
  private readonly code: string

  /** @param variables What `--arg` and `--argjson` set, as JSON. */
  constructor(
    readonly text: string,
    variables: Readonly<Record<string, string>> = {},
  ) {
    this.text = text.replace(/\$(\w+)/g, (name, bare) => (Object.hasOwn(variables, bare) ? variables[bare] : name))
    this.code = this.text.replace(STRING_OR_COMMENT, (string) =>
      string.replace(/\\(\((?:[^()]|\([^()]*\))*\))|[^"]/gs, (_, code) => (code ? ` ${code}` : ' ')),
    )
  }

  get calculates(): boolean {
    return CALCULATION.test(this.code)
  }

  /** As in `.rate`, `{rate}`, `."Use%"` and `.["Use%"]`. */
  usesOf(key: string): Use[] {
    const { text, code } = this
    const bare = [...code.matchAll(/\.([A-Za-z_]\w*)\??|(?<=[{,]\s*)([A-Za-z_]\w*)(?=\s*[,}])/g)]
    const quoted = [...text.matchAll(/(?:\.\[?)?("(?:[^"\\]|\\.)*")\]?\??/g)]
    return [
      ...bare.filter(([, dotted, short]) => (dotted ?? short) === key),
      ...quoted.filter(([, string]) => string === JSON.stringify(key)),
    ].map(({ 0: use, index }) => ({ before: code.slice(0, index), after: code.slice(index + use.length) }))
  }
}
