// The proxy's rules, for the command. The package does not export this entry, so nothing here is promised.
export { LineSession } from './line-session.js'
