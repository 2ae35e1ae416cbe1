import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const core = fileURLToPath(new URL('./packages/core/src', import.meta.url))

export default defineConfig({
  resolve: {
    alias: [
      { find: /^toonsmith$/, replacement: `${core}/index.ts` },
      { find: /^toonsmith\/(\w+)$/, replacement: `${core}/$1/index.ts` },
    ],
  },
  test: {
    include: ['{packages/*,bench}/test/**/*.test.js', 'test/**/*.test.js'],
    env: { XDG_CACHE_HOME: fileURLToPath(new URL('./node_modules/.cache/tests', import.meta.url)) },
    // Most tests wait for a process, so no core need be kept free. They share no state, so modules load once a worker.
    maxWorkers: '100%',
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
})
