const LINES_PER_CHUNK = 128

/**
 * Joins many lines. A line made with `+` is a tree of small strings until something reads it. Joining a few at a time
 * lets those trees die young, where keeping them to the end made the garbage collector the largest cost of encoding.
 */
export class LineJoiner {
  private text = ''
  private lines: string[] = []

  /** @param separator What stands between two lines. */
  constructor(private readonly separator: string) {}

  add(line: string): void {
    if (this.lines.length === LINES_PER_CHUNK) {
      this.text += this.lines.join(this.separator) + this.separator
      this.lines = []
    }
    this.lines.push(line)
  }

  join(): string {
    return this.text + this.lines.join(this.separator)
  }
}
