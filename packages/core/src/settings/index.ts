// The table of options, for the command. The package does not export this entry, so nothing here is promised.
export { checkConfig, settingsFor } from './config.js'
export { CHOICES, settingsAmong } from './table.js'
