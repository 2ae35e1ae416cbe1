import * as reference from '@toon-format/toon'
import { decode, encode, encodeDense } from 'toonsmith'
import { flat, race } from './race.js'
import type { Workload } from './workloads.js'

/** Milliseconds for one pass over a workload. */
export type Times = Record<'toon' | 'dense' | 'reference' | 'json', number>

export interface CodecSpeed {
  name: string
  bytes: number
  decode: Times
  encode: Times
}

function over<T>(inputs: T[], run: (input: T) => unknown): () => void {
  return () => {
    for (const input of inputs) run(input)
  }
}

export function measureCodec({ name, values }: Workload): CodecSpeed {
  const json = values.map((value) => flat(JSON.stringify(value)))
  // Through bytes, as text from a file or a socket comes.
  const [toon, dense] = [encode, encodeDense].map((write) =>
    values.map((value) => Buffer.from(write(value)).toString()),
  )
  return {
    name,
    bytes: Buffer.byteLength(json.join('')),
    decode: race({
      toon: over(toon, (text) => decode(text)),
      dense: over(dense, (text) => decode(text)),
      reference: over(toon, (text) => reference.decode(text)),
      json: over(json, (text) => JSON.parse(text)),
    }),
    encode: race({
      toon: over(values, (value) => flat(encode(value))),
      dense: over(values, (value) => flat(encodeDense(value))),
      reference: over(values, (value) => flat(reference.encode(value))),
      json: over(values, (value) => flat(JSON.stringify(value))),
    }),
  }
}
