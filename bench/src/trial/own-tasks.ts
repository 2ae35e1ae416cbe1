// Model-written questions on the data of installed packages. Every answer is computed.
import { readFileSync } from 'node:fs'
import { readAs } from 'toonsmith/formats'
import { inRoot } from '../locations.js'
import type { Task } from './task.js'

/** A field is whatever the question takes it for. */
interface Row {
  [field: string]: Field
}
type Field = string & Row
type Asked = Pick<Task, 'question' | 'answer' | 'needsAll'>

interface Source {
  rows(): Row[]
  /** Each question is on the next so many rows, unless it says how many. */
  size: number
  /** The response that holds some rows. */
  wrap?(rows: Row[]): unknown
  questions: (((rows: Row[]) => Asked) | [size: number, ask: (rows: Row[]) => Asked])[]
}

const read = (path: string): string => readFileSync(inRoot('node_modules', path), 'utf8')
const vega = (name: string): Row[] =>
  readAs(name.endsWith('.csv') ? 'csv' : 'json', read(`vega-datasets/data/${name}`)) as Row[]
const most = (rows: Row[], of: (row: Row) => Field): Row =>
  rows.reduce((best, row) => (+of(row) > +of(best) ? row : best))
const sum = (rows: Row[], of: (row: Row) => Field): number => rows.reduce((total, row) => total + +of(row), 0)
const middle = (rows: Row[]): Row => rows[Math.floor(rows.length * 0.6)]

const SOURCES: Record<string, Source> = {
  usgs_earthquakes: {
    rows: () => Object(vega('earthquakes.json')).features,
    size: 45,
    wrap: (features) => ({ type: 'FeatureCollection', features }),
    questions: [
      (rows) => ({
        question: 'What is the id of the strongest earthquake?',
        answer: most(rows, (row) => row.properties.mag).id,
      }),
      (rows) => ({
        question: 'How many earthquakes have been reviewed, and have a magnitude of 2 or more?',
        answer: rows.filter(({ properties }) => properties.status === 'reviewed' && +properties.mag >= 2).length,
      }),
      [
        25,
        (rows) => ({
          question: 'Summarise each earthquake in a few words, starting with its id.',
          answer: rows.map(({ id }) => id),
          needsAll: true,
        }),
      ],
    ],
  },
  football_matches: {
    rows: () => vega('football.json'),
    size: 300,
    wrap: (matches) => ({ matches }),
    questions: [
      (rows) => ({
        question: 'How many matches ended in a draw?',
        answer: rows.filter((row) => row.home_score === row.away_score).length,
      }),
      (rows) => ({
        question: `Whom did ${middle(rows).home_team} play at home on ${middle(rows).date}?`,
        answer: middle(rows).away_team,
      }),
    ],
  },
  fec_candidates: {
    rows: () => vega('political-contributions.json'),
    size: 58,
    questions: [
      (rows) => ({
        question: 'What is the identification of the candidate with the highest total receipts?',
        answer: most(rows, (row) => row.Total_Receipts).Candidate_Identification,
      }),
      [
        20,
        (rows) => ({
          question: "Describe each candidate's finances in a few words, starting with their identification.",
          answer: rows.map((row) => row.Candidate_Identification),
          needsAll: true,
        }),
      ],
    ],
  },
  bts_flights: {
    rows: () => vega('flights-2k.json'),
    size: 360,
    questions: [
      (rows) => ({
        question: 'From which airport did the most delayed flight leave?',
        answer: most(rows, (row) => row.delay).origin,
      }),
      (rows) => ({
        question: 'How many flights from ORD were more than 10 minutes late?',
        answer: rows.filter((row) => row.origin === 'ORD' && +row.delay > 10).length,
      }),
    ],
  },
  gapminder_countries: {
    rows: () => vega('gapminder.json'),
    size: 330,
    questions: [
      (rows) => ({
        question: `What was the population of ${middle(rows).country} in ${middle(rows).year}?`,
        answer: middle(rows).pop,
      }),
      (rows) => ({
        question: 'Which countries had a life expectancy of over 80 in 2005? Give a comma-separated list.',
        answer: rows.filter((row) => +row.year === 2005 && +row.life_expect > 80).map((row) => row.country),
      }),
    ],
  },
  bls_unemployment: {
    rows: () => vega('unemployment-across-industries.json'),
    size: 270,
    wrap: (data) => ({ status: 'REQUEST_SUCCEEDED', results: { data } }),
    questions: [
      (rows) => ({
        question: 'What is the highest rate of unemployment in any series and month?',
        answer: most(rows, (row) => row.rate).rate,
      }),
      (rows) => ({
        question: `What is the sum of the monthly counts of ${middle(rows).series} in 2004?`,
        answer: sum(
          rows.filter((row) => row.series === middle(rows).series && +row.year === 2004),
          (row) => row.count,
        ),
      }),
    ],
  },
  palmer_penguins: {
    rows: () => vega('penguins.json'),
    size: 172,
    questions: [
      (rows) => ({
        question: 'For how many penguins is the sex not recorded?',
        answer: rows.filter((row) => row.Sex === null).length,
      }),
      (rows) => ({
        question: 'How many grams does the heaviest female weigh?',
        answer: most(
          rows.filter((row) => row.Sex === 'FEMALE'),
          (row) => row['Body Mass (g)'],
        )['Body Mass (g)'],
      }),
    ],
  },
  faa_wildlife_strikes: {
    rows: () => vega('birdstrikes.csv'),
    size: 110,
    questions: [
      (rows) => ({
        question: 'How many strikes did substantial damage?',
        answer: rows.filter((row) => row['Effect Amount of damage'] === 'Substantial').length,
      }),
      (rows) => ({
        question: 'How many strikes happened at night, during the approach?',
        answer: rows.filter((row) => row['Time of day'] === 'Night' && row['Phase of flight'] === 'Approach').length,
      }),
    ],
  },
  noaa_weather: {
    rows: () => vega('seattle-weather.csv'),
    size: 320,
    wrap: (days) => ({ station: 'Seattle', days }),
    questions: [
      (rows) => ({
        question: 'On which date did it rain the most?',
        answer: most(rows, (row) => row.precipitation).date,
      }),
      (rows) => ({
        question: 'On how many days did it snow?',
        answer: rows.filter((row) => row.weather === 'snow').length,
      }),
    ],
  },
  us_airports: {
    rows: () => vega('airports.csv'),
    size: 260,
    questions: [
      (rows) => ({ question: `Which city does the airport ${middle(rows).iata} serve?`, answer: middle(rows).city }),
      (rows) => ({
        question: 'Give the codes of the airports in Texas, as a comma-separated list.',
        answer: rows.filter((row) => row.state === 'TX').map((row) => `${row.iata}`),
      }),
    ],
  },
  mime_types: {
    rows: () => Object.entries(JSON.parse(read('mime-db/db.json'))).map(([type, facts]) => Object({ type, facts })),
    size: 700,
    wrap: (rows) => Object.fromEntries(rows.map(({ type, facts }) => [type, facts])),
    questions: [
      (rows) => ({
        question: 'Which type has the extension "geojson"?',
        answer: rows.filter(({ facts }) => facts.extensions?.includes('geojson')).map(({ type }) => type),
      }),
      (rows) => ({
        question: 'How many types have "apache" as their source?',
        answer: rows.filter(({ facts }) => facts.source === 'apache').length,
      }),
    ],
  },
  spec_sections: {
    rows: () =>
      read('@toon-format/spec/SPEC.md')
        .split('\n## ')
        .slice(5, 17)
        .map((text) => Object({ heading: text.split('\n')[0], text })),
    size: 12,
    questions: [
      (rows) => ({
        question: 'What is the full heading of the section on strings?',
        answer: rows.filter(({ heading }) => /string/i.test(heading))[0].heading,
      }),
      [
        8,
        (rows) => ({
          question: 'Summarise each section in one sentence, starting with its full heading.',
          answer: rows.map(({ heading }) => heading),
          needsAll: true,
        }),
      ],
    ],
  },
}

export function ownTasks(): Task[] {
  return Object.entries(SOURCES).flatMap(([tool, { rows, size, wrap = (some: Row[]): unknown => some, questions }]) => {
    const all = rows()
    return questions.map((each, at) => {
      const [length, ask] = Array.isArray(each) ? each : [size, each]
      const start = Math.min(at * size, all.length - length)
      const some = all.slice(start, start + length)
      return { id: `${tool}-${at + 1}`, tool, query: `batch-${at + 1}`, response: () => wrap(some), ...ask(some) }
    })
  })
}
