import { shellWord } from '../../errors/command-line.js'
import type { PathStep } from '../../value/format-path.js'
import { filterFor } from './filter.js'
import type { Keeper } from './keeper.js'

export const oneRecord = (path: readonly PathStep[]): string => `One record whole: --jq ${shellWord(filterFor(path))}`

/** `toonsmith pack` keeps nothing, since whoever runs it has the input. An overview still says how to fetch a record. */
export const IN_THE_INPUT: Keeper = {
  placeFor: () => ({
    directions: [({ record }) => (record ? oneRecord(record) : ''), undefined],
    keep: () => undefined,
  }),
}
