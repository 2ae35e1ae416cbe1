import { fileURLToPath } from 'node:url'
import open from 'open'
import { buildPlayground } from './build.js'

const page = new URL('../../packages/playground/dist/index.html', import.meta.url)
await buildPlayground(fileURLToPath(page))
console.log(`The playground is this one file. If no browser opens, open it yourself:\n${page}`)
await open(page.href).catch(() => {})
