#!/usr/bin/env node
// Compiling the command takes several times as long as converting a small file. So the build keeps V8's compiled form
// beside each bundle, for the Node release that built it, and this starts from there. Any other release just compiles.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { Script } from 'node:vm'

function load(path: string): unknown {
  if (!path.startsWith('./') || !path.endsWith('.cjs')) return require(path)
  const filename = `${__dirname}/${path.slice(2)}`
  const cache = `${filename}-${process.version}-${process.platform}-${process.arch}.cache`
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData })
  // Set by the build. Each such run adds the functions that it needed.
  if (process.env.TOONSMITH_WRITE_CODE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()))
  const module = { exports: {} }
  script.runInThisContext()(load, module, module.exports, __dirname)
  return module.exports
}

load('./main.cjs')
