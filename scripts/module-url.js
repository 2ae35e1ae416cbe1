// Stands in for import.meta.url in the command's CommonJS bundle.
import { pathToFileURL } from 'node:url'

export const moduleUrl = pathToFileURL(`${__dirname}/main.cjs`).href
