import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { JsonValue } from 'toonsmith'
import { detectFormat, readAs } from 'toonsmith/formats'
import { inRoot } from '../locations.js'
import { RECORDINGS } from './recordings.js'

export interface Document {
  name: string
  /** Where it comes from, with credit. */
  origin: string
  value: JsonValue
}

const packageText = (path: string): string => readFileSync(inRoot('node_modules', path), 'utf8')

function github(name: string, scenario: string, pick: (responses: JsonValue[]) => JsonValue): Document {
  // The raw recordings: the normalised ones have equal ids and dates throughout, which would flatter dense.
  const path = `@octokit/fixtures/scenarios/api.github.com/${scenario}/raw-fixture.json`
  const exchanges: { response: JsonValue }[] = JSON.parse(packageText(path))
  const origin = `GitHub REST response recorded by @octokit/fixtures (MIT), scenario ${scenario}`
  return { name: `github-${name}`, origin, value: pick(exchanges.map(({ response }) => response)) }
}

function vega(name: string, count: number, credit: string): Document {
  const data = JSON.parse(packageText(`vega-datasets/data/${name}.json`))
  const value = Array.isArray(data) ? data.slice(0, count) : { ...data, features: data.features.slice(0, count) }
  return { name, origin: `First ${count} records of ${name}.json in vega-datasets; ${credit}`, value }
}

function shippedData(): Document[] {
  const sections = packageText('@toon-format/spec/SPEC.md').split('\n## ').slice(7, 11)
  const mime = Object.entries(JSON.parse(packageText('mime-db/db.json'))).filter(([type]) => type.startsWith('image/'))
  return [
    github('issues', 'paginate-issues', (pages) => pages.filter(Array.isArray).flat() as JsonValue[]),
    github('search', 'search-issues', (responses) => responses[3]),
    github('repository', 'get-repository', ([first]) => first),
    github('labels', 'labels', (responses) => responses[1]),
    github('branch-protection', 'branch-protection', (responses) => responses[5]),
    github('error', 'errors', (responses) => responses[1]),
    vega('earthquakes', 30, 'USGS earthquake feed, public domain'),
    vega('penguins', 100, 'Palmer Station Antarctica LTER, CC0'),
    vega('football', 100, 'OpenFootball, public domain'),
    vega('political-contributions', 25, 'US Federal Election Commission, CC0'),
    { name: 'mime-types', origin: 'The image types of mime-db (MIT)', value: Object.fromEntries(mime) as JsonValue },
    {
      name: 'package-manifest',
      origin: 'package.json of yaml (ISC)',
      value: JSON.parse(packageText('yaml/package.json')),
    },
    {
      name: 'prose-sections',
      origin: 'Four sections of the TOON specification (Johann Schopplich, MIT), as search results would hold them',
      value: sections.map((section) => ({
        heading: section.split('\n')[0],
        text: section.slice(section.indexOf('\n')).trim(),
      })),
    },
  ]
}

/** The project's corpus, or every readable file of `folder`. */
export function loadCorpus(folder?: string): Document[] {
  const read = (path: string): JsonValue => JSON.parse(readFileSync(path, 'utf8'))
  if (folder !== undefined) {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      entry.isFile() ? readAnyFormat(join(folder, entry.name)) : [],
    )
  }
  const recorded = RECORDINGS.map(({ name, origin }) => ({
    name,
    origin,
    value: read(inRoot('bench/corpus', `${name}.json`)),
  }))
  return [...recorded, ...shippedData()]
}

function readAnyFormat(path: string): Document[] {
  const text = readFileSync(path, 'utf8')
  try {
    const value = readAs(detectFormat(text) ?? 'json', text) as JsonValue
    return [{ name: basename(path), origin: 'The folder given to --corpus', value }]
  } catch (error) {
    console.error(`Left out ${path}. ${Object(error).message}`)
    return []
  }
}
