import type { ValueObject } from 'toonsmith'
import { failure, withExtras } from '../failure/failures.js'
import { byteLines } from '../io/byte-lines.js'
import { ByteSource } from '../io/byte-source.js'
import { parseLine } from '../io/json-line.js'

/** Yields a proxy log's calls. A last line that a crash left unfinished is reported through `onCut`. */
export async function* readLog(
  path: string | undefined,
  onCut: (line: number) => void,
): AsyncIterable<{ entry: ValueObject; line: number }> {
  const source = ByteSource.open(path)
  let line = 0
  try {
    for await (const bytes of byteLines(source.drain())) {
      line++
      if (bytes.toString().trim() === '') continue
      const entry = parseLine(line === 1 ? Buffer.from(bytes.toString().trim()) : bytes)
      if (entry === undefined && line > 1 && bytes.at(-1) !== 10) onCut(line)
      else if (typeof entry?.tool === 'string' && typeof entry.outcome === 'string') yield { entry, line }
      else {
        const error = failure(
          'SYNTAX',
          `Line ${line} is not a logged call`,
          'JSON lines in UTF-8, each with tool, arguments and outcome',
          'Record a log with: toonsmith proxy --log calls.jsonl -- SERVER',
        )
        throw withExtras(error, { file: source.name })
      }
    }
  } finally {
    source.close()
  }
}
