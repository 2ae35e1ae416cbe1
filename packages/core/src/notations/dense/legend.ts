/** Explains dense to a model. For a system prompt, or ahead of the first dense result. */
export const LEGEND: string =
  '~dense is JSON as tables. key[N]{a,b}: heads N rows, cells in order; [N:] rows start with their key. ' +
  'In headers, a? = empty cell if absent; a{x,y} = its objects are {x,y} cells; a[:]{x} = a map of those; ' +
  'a=v = default, no cell; a=`..${b}..` = default from cell b. ' +
  'In a row, k=v overrides or adds a key. [..] list, {k=v} object, ".." string. ~end closes it.'
