export const DENSE_MARKER = '~dense'
export const END_MARKER = '~end'
/** `~lines[2] `, before the template. */
export const LINES_MARKER = /^~lines\[(0|[1-9]\d*)\] /

export function linesMarker(count: number): string {
  return `~lines[${count}] `
}
