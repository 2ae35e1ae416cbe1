import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const folders = (kind) => [
  new URL(`../../../../../shared/corpus/${kind}/`, import.meta.url),
  ...(kind === 'json' ? [new URL('../../../../bench/corpus/', import.meta.url)] : []),
]

/** Real tool output: the project's own recordings, and a further corpus beside the checkout if there is one. */
export function corpusFiles(kind) {
  return folders(kind)
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder).map((name) => ({
        name,
        path: fileURLToPath(new URL(name, folder)),
        text: readFileSync(new URL(name, folder), 'utf8'),
      })),
    )
}
