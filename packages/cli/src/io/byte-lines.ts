/** Yields each line with its line break, as bytes, so that what is passed on is exactly what came. */
export async function* byteLines(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let unfinished: Buffer[] = []
  for await (const chunk of chunks) {
    let start = 0
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      const rest = chunk.subarray(start, end + 1)
      yield unfinished.length === 0 ? rest : Buffer.concat([...unfinished, rest])
      unfinished = []
      start = end + 1
    }
    if (start < chunk.length) unfinished.push(chunk.subarray(start))
  }
  if (unfinished.length > 0) yield Buffer.concat(unfinished)
}
