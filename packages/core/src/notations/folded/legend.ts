/** Explains folded text to a model. For a system prompt, or ahead of the first folded result. */
export const FOLDED_LEGEND: string =
  '~folded is text. ~[N] template stands for N lines: each row below fills its {} holes in order, ' +
  'split at spaces ("a b" is one cell); the last takes the rest. {:>5} pads. No hole: the line repeats N times. ' +
  '~end closes it.'
