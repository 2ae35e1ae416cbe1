import type { Block } from '../../../packages/cli/src/report/document.js'
import { sparkDot } from '../../../packages/cli/src/report/spark-dot.js'
import { geometricMean } from '../statistics.js'
import type { TextTokens } from '../tokens/measure-text.js'
import { details } from './details.js'
import { whole } from './figures.js'

const share = ({ folded, asItIs }: TextTokens): number => folded / asItIs

export function textSections(texts: TextTokens[]): Block[] {
  const mean = (ratio: (each: TextTokens) => number): string => geometricMean(texts.map(ratio)).toFixed(2)
  const unchanged = texts.filter((each) => share(each) === 1).length
  const credits = texts.flatMap(({ name, credit }) => (credit ? [`${name}: ${credit}`] : []))
  return [
    { heading: 'Plain text' },
    {
      text: `With --fold, ${texts.length} real outputs of everyday commands take ${mean(share)} of their tokens, as a geometric mean. Folding and re-encoding alone, apart from removing colour and redraws, give ${mean(({ folded, shown }) => folded / shown)}. ${unchanged} gain nothing and are left as they are: prose, code, diffs and short outputs. Legends are not counted.`,
    },
    ...details({
      columns: ['output', 'tokens', 'without colour', 'with --fold'],
      rows: texts
        .toSorted((a, b) => share(a) - share(b))
        .map((each) => [
          each.name,
          whole(each.asItIs),
          (each.shown / each.asItIs).toFixed(2),
          { text: share(each).toFixed(2), graphic: sparkDot(share(each), 1, true) },
        ]),
    }),
    {
      text: `The commands and their output are in bench/recordings/shell.json. Credits: ${credits.join('; ')}.`,
      aside: true,
    },
  ]
}
