/** Explains names to a model. It goes only with a document that declares one. */
export const NAMES_LEGEND: string =
  '~let §x = v declares a name: write out v wherever §x stands, as in §x/rest or §x+"rest". {§x} is a header.'

export const ROW_KEY_LEGEND: string = '${~key} in a header is the key that starts the row.'
