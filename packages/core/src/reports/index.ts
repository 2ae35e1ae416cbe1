// What the command and the playground report on. The package does not export this entry, so nothing here is promised.
export { costliestFields } from '../tokens/costliest-fields.js'
export { type Audit, auditLog } from './audit/audit-log.js'
export { compareFormats, noteOn } from './compare-formats.js'
export { isWorthIt } from './conversations/advice.js'
export { ConversationSurvey } from './conversations/conversation-survey.js'
