// The proxy's rules and its audit, for the command. The package does not export this entry, so nothing here is promised.
export { type Audit, auditLog } from './audit/audit-log.js'
export { Batches } from './batches.js'
export { asCall, type Call, type Capture, type LoggedCall } from './call-log.js'
export { checkConfig, type ProxyConfig } from './config.js'
export { type RoutedLine, routeLine } from './route-line.js'
export { type Routed, Session, type SessionOptions } from './session.js'
