import { decode, encodeFolded } from 'toonsmith'
import { loadShell } from '../corpus/shell-commands.js'
import { flat, race } from './race.js'

/** Megabytes of text a second. `split` is a yardstick: splitting the same text into lines and words. */
export type FoldSpeed = Record<'fold' | 'unfold' | 'split', number>

const LOGS = ['http-log', 'python-unittest', 'tar-list', 'grep']
const SIZE = 4e6

export function measureFolding(): FoldSpeed {
  const logs = loadShell().filter(({ name }) => LOGS.includes(name))
  const once = logs.map(({ stdout, stderr }) => stdout + stderr).join('')
  const text = Buffer.from(once.repeat(SIZE / once.length)).toString()
  const folded = flat(encodeFolded(text))
  const times = race({
    fold: () => flat(encodeFolded(text)),
    unfold: () => flat(decode(folded) as string),
    split: () => text.split('\n').map((line) => line.split(/ +/)),
  })
  const speed = (milliseconds: number): number => text.length / 1000 / milliseconds
  return { fold: speed(times.fold), unfold: speed(times.unfold), split: speed(times.split) }
}
