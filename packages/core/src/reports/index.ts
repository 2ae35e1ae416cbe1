// What the command and the playground report on. The package does not export this entry, so nothing here is promised.
export { costliestFields } from '../tokens/costliest-fields.js'
export { compareFormats, lossIn, type Verdict } from './compare-formats.js'
