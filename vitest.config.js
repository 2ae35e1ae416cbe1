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
    env: {
      XDG_CACHE_HOME: fileURLToPath(new URL('./node_modules/.cache/tests', import.meta.url)),
      // Extra certificates triple the time that Node takes to start. Only npm needs them, in the install tests.
      NODE_EXTRA_CA_CERTS: '',
      CERTIFICATES_FOR_NPM: process.env.NODE_EXTRA_CA_CERTS ?? '',
    },
    // Most tests wait for a process, so no core need be kept free. They share no state, so modules load once a worker.
    maxWorkers: '100%',
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
})
