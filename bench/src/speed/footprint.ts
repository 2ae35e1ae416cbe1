import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { gzipSync } from 'node:zlib'
import { buildSync } from 'esbuild'
import { encode } from 'toonsmith'
import { REPORT_PEAK, runNode } from '../child-process.js'
import { COMMAND, inRoot, ROOT } from '../locations.js'
import { median } from '../statistics.js'
import { inTemporaryFolder } from '../temporary-folder.js'
import { race } from './race.js'
import { tableRows } from './workloads.js'

export interface Footprint {
  /** Milliseconds for the whole process. */
  startUp: Record<'node' | 'toToon' | 'toJson', number>
  gzippedBytes: number
  importMs: Record<'ours' | 'reference', number>
  /** Peak megabytes of a process that decodes a table of 50,000 rows and encodes it again. */
  peak: Record<'ours' | 'reference' | 'json', number>
}

const ENTRY = inRoot('packages/core/dist/index.js')
const MODULES = { ours: pathToFileURL(ENTRY).href, reference: '@toon-format/toon' }
const evaluate = (code: string): ReturnType<typeof runNode> =>
  runNode([REPORT_PEAK, '--input-type=module', '-e', code], { cwd: ROOT })

export function measureFootprint(): Promise<Footprint> {
  return inTemporaryFolder((folder) => {
    const small = inRoot('bench/corpus/npm-pack-files.json')
    const [smallToon, toon, json] = ['small.toon', 'table.toon', 'table.json'].map((name) => join(folder, name))
    runNode([COMMAND, small, '-o', smallToon])
    writeFileSync(toon, encode(tableRows(50_000)))
    writeFileSync(json, JSON.stringify(tableRows(50_000)))

    const timeImport = (name: string): number =>
      median(
        Array.from(
          { length: 7 },
          () =>
            +evaluate(`const t = performance.now(); await import('${name}'); console.log(performance.now() - t)`)
              .stdout,
        ),
      )
    const text = (path: string): string => `(await import('node:fs')).readFileSync(${JSON.stringify(path)}, 'utf8')`
    const peakOf = (name: string): number =>
      evaluate(`const m = await import('${name}'); m.encode(m.decode(${text(toon)})).at(9)`).peakMegabytes
    const [bundle] = buildSync({
      entryPoints: [ENTRY],
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
      logLevel: 'error',
    }).outputFiles
    return {
      startUp: race(
        {
          node: () => runNode(['-e', '0']),
          toToon: () => runNode([COMMAND, small]),
          toJson: () => runNode([COMMAND, smallToon]),
        },
        41,
        0,
      ),
      gzippedBytes: gzipSync(bundle.contents).length,
      importMs: { ours: timeImport(MODULES.ours), reference: timeImport(MODULES.reference) },
      peak: {
        ours: peakOf(MODULES.ours),
        reference: peakOf(MODULES.reference),
        json: evaluate(`JSON.stringify(JSON.parse(${text(json)}))`).peakMegabytes,
      },
    }
  })
}
