import { loadCorpus } from './corpus/load-corpus.js'
import { measureCodec } from './speed/codec-speed.js'
import { workloads } from './speed/workloads.js'

for (const w of workloads(loadCorpus(process.env.C)).filter(
  (_, i) => !process.env.W || process.env.W.includes('' + i),
)) {
  const r = measureCodec(w)
  console.log(
    r.name.padEnd(32),
    ...(['decode', 'encode'] as const).map(
      (k) =>
        `${k} toon ${(r[k].reference / r[k].toon).toFixed(1)} dense ${(r[k].reference / r[k].dense).toFixed(1)} json ${(r[k].reference / r[k].json).toFixed(1)} [${r[k].toon.toFixed(2)} ${r[k].dense.toFixed(2)}] |`,
    ),
  )
}
