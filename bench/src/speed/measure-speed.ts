import type { Document } from '../corpus/load-corpus.js'
import { MACHINE } from '../results.js'
import type { BundleSize } from './bundle-sizes.js'
import { measureBundles } from './bundle-sizes.js'
import { type CodecSpeed, measureCodec } from './codec-speed.js'
import type { CountingSpeed } from './counting-speed.js'
import { measureCounting } from './counting-speed.js'
import type { FoldSpeed } from './fold-speed.js'
import { measureFolding } from './fold-speed.js'
import { type Footprint, measureFootprint } from './footprint.js'
import { type KitSpeed, measureKit } from './kit-speed.js'
import type { StartUp } from './start-up.js'
import { measureStartUp } from './start-up.js'
import type { StreamSpeed } from './stream-speed.js'
import { measureStreams } from './stream-speed.js'
import { workloads } from './workloads.js'

export interface SpeedResults extends Footprint, KitSpeed {
  machine: string
  codec: CodecSpeed[]
  folding: FoldSpeed
  startUp: StartUp
  counting: CountingSpeed
  streams: StreamSpeed
  bundles: BundleSize[]
}

export async function measureSpeed(corpus: Document[]): Promise<SpeedResults> {
  console.error('Timing start-up, the codec, pack, the proxy and streams (about four minutes)')
  // Start-up comes first: spawning gets slower as this process grows.
  const startUp = await measureStartUp()
  const footprint = await measureFootprint()
  return {
    machine: MACHINE,
    startUp,
    ...footprint,
    bundles: measureBundles(),
    counting: measureCounting(corpus),
    codec: workloads(corpus).map(measureCodec),
    folding: measureFolding(),
    ...(await measureKit()),
    streams: await measureStreams(),
  }
}
