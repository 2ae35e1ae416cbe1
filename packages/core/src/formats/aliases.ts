/** Other names for formats, as extensions and as the values of flags. */
export const FORMAT_ALIASES: ReadonlyMap<string, string> = new Map([
  ['ndjson', 'jsonl'],
  ['jsonlines', 'jsonl'],
  ['json-lines', 'jsonl'],
  ['geojson', 'json'],
  ['yml', 'yaml'],
  ['md', 'markdown'],
])
