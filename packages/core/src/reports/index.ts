// What the command and the playground report on. The package does not export this entry, so nothing here is promised.
export { costliestFields } from '../tokens/costliest-fields.js'
export { compareFormats, lossIn, type Verdict } from './compare-formats.js'
export { WORTH_A_CHANGE } from './conversations/advice.js'
export {
  type ConversationFigures,
  type ConversationOptions,
  ConversationSurvey,
  type Entry,
  type FileSum,
} from './conversations/conversation-survey.js'
export { conversationsIn, SHAPES } from './conversations/shapes.js'
export type { Sum } from './conversations/tally.js'
