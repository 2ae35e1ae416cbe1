import type { Document } from '../corpus/load-corpus.js'
import { MACHINE } from '../results.js'
import { type CodecSpeed, measureCodec } from './codec-speed.js'
import type { FoldSpeed } from './fold-speed.js'
import { measureFolding } from './fold-speed.js'
import { type Footprint, measureFootprint } from './footprint.js'
import { type KitSpeed, measureKit } from './kit-speed.js'
import { workloads } from './workloads.js'

export interface SpeedResults extends Footprint, KitSpeed {
  machine: string
  codec: CodecSpeed[]
  folding: FoldSpeed
}

export async function measureSpeed(corpus: Document[]): Promise<SpeedResults> {
  console.error('Timing start-up, the codec, pack and the proxy (about two minutes)')
  // Start-up comes first: spawning gets slower as this process grows.
  const footprint = await measureFootprint()
  return {
    machine: MACHINE,
    ...footprint,
    codec: workloads(corpus).map(measureCodec),
    folding: measureFolding(),
    ...(await measureKit()),
  }
}
