import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { encode } from 'toonsmith'
import { REPORT_PEAK, runNode } from '../child-process.js'
import { inRoot, ROOT } from '../locations.js'
import { median } from '../statistics.js'
import { inTemporaryFolder } from '../temporary-folder.js'
import { tableRows } from './workloads.js'

export interface Footprint {
  importMs: Record<'ours' | 'reference', number>
  /** Peak megabytes of a process that decodes a table of 50,000 rows and encodes it again. */
  peak: Record<'ours' | 'reference' | 'json', number>
}

const ENTRY = inRoot('packages/core/dist/node/index.js')
const MODULES = { ours: pathToFileURL(ENTRY).href, reference: '@toon-format/toon' }
const evaluate = (code: string): ReturnType<typeof runNode> =>
  runNode([REPORT_PEAK, '--input-type=module', '-e', code], { cwd: ROOT })

export function measureFootprint(): Promise<Footprint> {
  return inTemporaryFolder((folder) => {
    const [toon, json] = ['table.toon', 'table.json'].map((name) => join(folder, name))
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
    return {
      importMs: { ours: timeImport(MODULES.ours), reference: timeImport(MODULES.reference) },
      peak: {
        ours: peakOf(MODULES.ours),
        reference: peakOf(MODULES.reference),
        json: evaluate(`JSON.stringify(JSON.parse(${text(json)}))`).peakMegabytes,
      },
    }
  })
}
