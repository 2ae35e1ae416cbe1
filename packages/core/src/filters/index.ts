// jq for the command, which runs one filter on many inputs. The package does not export this entry.
export { type JqAnswer, JqProcess } from '../jq/jq-process.js'
