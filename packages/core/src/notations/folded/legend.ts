/** Explains folded text to a model. For a system prompt, or ahead of the first folded result. */
export const FOLDED_LEGEND: string =
  '~folded is text. ~[N] template stands for N lines: each row fills its {} holes in order, ' +
  'split at spaces unless quoted; the last takes the rest. {:>5} pads. No hole: repeat N times. ' +
  '~end closes it.'
