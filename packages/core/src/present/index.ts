// Presenting, for the command and the playground. The package does not export this entry, so nothing here is promised.

export { legendsOf } from '../notations/legends.js'
export { filterFor } from '../value/format-path.js'
export { filterReading } from './ask/filter.js'
export { presentLongList, type RespelledList } from './long-list.js'
export type { Output, Reading } from './output.js'
export { present } from './present.js'
export type { Presented } from './presented.js'
export type { NotData } from './read/interpret.js'
export { readOutput } from './read/read-output.js'
