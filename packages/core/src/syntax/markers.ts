/** The last line of every document that starts with a marker. */
export const END_MARKER = '~end'

/** Whether a line is the marker of one of our notations. The decoder's own table is the judge of its details. */
export const looksLikeOwnMarker = (line: string): boolean => /^~(?:dense\s*$|folded\s*$|lines\[\d)/.test(line)
