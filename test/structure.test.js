// The layout that docs/architecture.md describes.
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, it } from 'vitest'
import { inRoot } from '../packages/cli/test/support/command.js'

const sourcesOf = (name) =>
  readdirSync(inRoot(`packages/${name}/src`), { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => ({ path, code: readFileSync(inRoot(`packages/${name}/src/${path}`), 'utf8') }))

const folderOf = (path) => path.split(/[\\/]/)[0]

/** The folders that are left when those that import no other are taken away, again and again. */
function foldersInCycles(sources) {
  let imports = sources.flatMap(({ path, code }) =>
    [...code.matchAll(/(?:from |import\()'(\.[^']+)'/g)]
      .map(([, target]) => [folderOf(path), folderOf(join(dirname(path), target))])
      .filter(([from, to]) => from !== to),
  )
  for (let count; count !== imports.length; ) {
    count = imports.length
    const importers = new Set(imports.map(([from]) => from))
    imports = imports.filter(([, to]) => importers.has(to))
  }
  return [...new Set(imports.map((pair) => pair.join(' → ')))]
}

it.each(['core', 'cli'])('has no folders in %s that import each other, however indirectly', (name) => {
  expect(foldersInCycles(sourcesOf(name))).toEqual([])
})

it('finds a cycle where there is one', () => {
  const importing = (path, target) => ({ path, code: `import { a } from '../${target}/a.js'` })
  expect(foldersInCycles([importing('x/a.ts', 'y'), importing('y/a.ts', 'x')])).toEqual(['x → y', 'y → x'])
})

it('lets the command and the playground use at most 60 inner names of the library', () => {
  const inner = /import (?:type )?\{([^}]*)\} from 'toonsmith\/(?!formats|tokens|tools|jq)\w+'/g
  const names = ['cli', 'playground']
    .flatMap(sourcesOf)
    .flatMap(({ code }) => [...code.matchAll(inner)])
    .flatMap(([, list]) => list.replaceAll('type ', '').match(/\w+/g))
  expect(new Set(names).size).toBeGreaterThan(0)
  expect(new Set(names).size).toBeLessThanOrEqual(60)
})
