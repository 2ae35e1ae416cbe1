import { ROW_KEY } from './dense/pattern.js'

/** A document, sorted for the search for its signs. Quoted text is blanked, since a sign in it is none. */
type Signs = Record<'headers' | 'body', string>

/** Words, and where to look for the sign that they explain. Without a sign they are always said. */
type Phrase = [words: string, place?: keyof Signs, sign?: RegExp]

interface Sentence {
  lead?: string
  joiner?: string
  phrases: Phrase[]
}

const always = (words: string): Sentence => ({ phrases: [[words]] })

const DENSE: Sentence[] = [
  always('~dense is JSON as tables'),
  {
    phrases: [
      ['key[N]{a,b}: heads N rows, cells in order', 'headers', /\]\{/],
      ['[N:] rows start with their key', 'headers', /\d:\]/],
    ],
  },
  {
    lead: 'In headers, ',
    phrases: [
      ['a? = empty cell if absent', 'headers', /\?[,{}[]/],
      ['a{x,y} = its objects are {x,y} cells', 'headers', /[^\]\s$=,[]\{/],
      ['a[:]{x} = a map of those', 'headers', /\[:\]/],
      ['a=v = default, no cell', 'headers', /\S=[^`]/],
      ['a=`..${b}..` = default from cell b', 'headers', /=`/],
    ],
  },
  { lead: 'In a row, ', phrases: [['k=v overrides or adds a key', 'body', /(?:^|,)[^,={[\n]+=/m]] },
  {
    joiner: ', ',
    phrases: [
      ['[..] list', 'body', /[,=\s]\[(?!\d+\]:)/],
      ['{k=v} object', 'body', /\{[^\s{}=,]+=/],
      ['".." string', 'body', /"/],
    ],
  },
  always('~end closes it'),
]

const FOLDED: Sentence[] = [
  always('~folded is text'),
  {
    joiner: ': ',
    phrases: [
      ['~[N] template stands for N lines'],
      ['each row fills its {} holes in order, split at spaces unless quoted; the last takes the rest', 'headers', /\{/],
    ],
  },
  { phrases: [['{:>5} pads', 'headers', /\{:/]] },
  { phrases: [['No hole: repeat N times', 'headers', /^~\[\d+\][^{\n]*$/m]] },
  always('~end closes it'),
]

const NAMES: Sentence[] = [
  always('~let §x = v declares a name: write out v wherever §x stands, as in §x/rest or §x+"rest"'),
  { phrases: [['{§x} is a header', 'headers', /\{§/]] },
]

const ROW_KEYS = [always('${~key} in a header is the key that starts the row')]

const BY_NOTATION: Record<string, Sentence[] | undefined> = {
  dense: DENSE,
  folded: FOLDED,
  toon: [
    always('TOON is JSON by indentation'),
    always('key[N]: a,b is a list; key[N]{a,b}: heads N rows, cells in header order; [N:] rows start with their key'),
  ],
  lines: [
    always('~lines[N] gives a template, and each of the N lines fills its {holes}'),
    always('{a[]} is a comma-separated list; nothing in a hole means absent'),
  ],
}

/** Without `signs`, all of it. */
function wordLegend(sentences: Sentence[], signs?: Signs): string {
  const isSaid = ([, place, sign]: Phrase): boolean => !signs || !place || !sign || sign.test(signs[place])
  return sentences
    .flatMap(({ lead = '', joiner = '; ', phrases }) => {
      const said = phrases.filter(isSaid).map(([words]) => words)
      return said.length > 0 ? `${lead}${said.join(joiner)}.` : []
    })
    .join(' ')
}

/** Explains all of dense to a model. For a system prompt. */
export const LEGEND: string = /* @__PURE__ */ wordLegend(DENSE)
/** Explains all of folded text to a model. For a system prompt. */
export const FOLDED_LEGEND: string = /* @__PURE__ */ wordLegend(FOLDED)
/** Explains names to a model. For a system prompt. */
export const NAMES_LEGEND: string = /* @__PURE__ */ wordLegend(NAMES)

function signsIn(text: string): Signs {
  const signs = { headers: '', body: '' }
  for (const line of text.split('\n')) {
    const bare = line.includes('"') ? line.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, '""') : line
    if (/^~\[\d|^~let \S+ = \{/.test(line) || (line.endsWith('}:') && /\d:?\]\{/.test(line)))
      signs.headers += `${bare}\n`
    else signs.body += `${bare}\n`
  }
  return signs
}

/**
 * A line for each of these notations, which explains the signs that the text uses. It is a comment, so that a
 * document stays readable. JSON and plain text need none.
 *
 * @param text Absent for a stream, which may come to use any sign.
 */
export function legendsOf(notations: readonly string[], text?: string): string[] {
  const legends = [...new Set(notations)].map((notation) => BY_NOTATION[notation]).filter((each) => each !== undefined)
  if (legends.length === 0) return []
  if (/^~(?:dense|folded)\n~let /m.test(text ?? '')) legends.push(NAMES)
  if (notations.includes('dense') && text?.includes(`\${${ROW_KEY}}`)) legends.push(ROW_KEYS)
  const signs = text === undefined ? undefined : signsIn(text)
  return legends.map((legend) => `# ${wordLegend(legend, signs)}`)
}

/** Users have stored results with these wordings. */
const RELEASED_WORDS = [
  'key[N]{a,b}: heads N rows, cells in header order',
  'In a header, a? = an empty cell means absent',
  'a=`..${b}..` = default built from cell b',
  'each row below fills its {} holes in order, split at spaces; the last takes the rest',
  'No hole: the line repeats N times',
]

/** Whether a line is a legend and nothing more, bare or as a comment. */
export function isLegend(line: string): boolean {
  const bare = line.replace(/^# /, '')
  const legends = [...Object.values(BY_NOTATION), NAMES, ROW_KEYS]
  const legend = legends.find((each) => each && bare.startsWith(each[0].phrases[0][0]))
  if (legend === undefined) return false
  const words = legend.flatMap(({ lead = '', phrases }) => [lead, ...phrases.map(([each]) => each)])
  const longestFirst = [...words, ...RELEASED_WORDS].sort((a, b) => b.length - a.length)
  const rest = longestFirst.reduce((left, each) => left.replace(each, ''), bare)
  // A tool's own words may be the same as a legend's first sentence.
  return /^[ .,;:]*$/.test(rest) && (legend.length === 1 || legend === NAMES || bare !== `${words[1]}.`)
}
