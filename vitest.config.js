import { availableParallelism } from 'node:os'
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
    // Most tests wait for a process, so there are more workers than cores. They share no state, so modules load once a worker.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
})
