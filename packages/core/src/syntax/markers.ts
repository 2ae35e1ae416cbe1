/** The last line of every document that starts with a marker. */
export const END_MARKER = '~end'
