#!/usr/bin/env node
// Compiling the command takes several times as long as converting a small file. So the build keeps V8's compiled form
// beside the bundle, for the Node release that built it, and this starts from there. Any other release just compiles.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { Script } from 'node:vm'

const bundle = `${__dirname}/main.cjs`
const cache = `${__dirname}/main-${process.version}-${process.platform}-${process.arch}.cache`
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined
const script = new Script(`(function (require, __dirname) {${readFileSync(bundle, 'utf8')}\n})`, {
  filename: bundle,
  cachedData,
})

// Set by the build. Each such run adds the functions that it needed.
if (process.env.TOONSMITH_WRITE_CODE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()))
script.runInThisContext()(require, __dirname)
