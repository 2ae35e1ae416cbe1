import { writeAs } from 'toonsmith/formats'

const text = (words) => ({ type: 'text', text: words })
const json = (value) => JSON.stringify(value, null, 2)
const python = (value) => JSON.stringify(value).replaceAll('"', "'")

/** The ways in which a tool may give some records, as a finished result. */
export const RESULTS = {
  JSON: (rows) => ({ content: [text(json(rows))] }),
  'JSON under a key': (rows) => ({ content: [text(JSON.stringify({ data: { users: rows } }))] }),
  'JSON in a string of JSON': (rows) => ({ content: [text(JSON.stringify({ body: JSON.stringify(rows) }))] }),
  'JSON lines': (rows) => ({ content: [text(rows.map((row) => JSON.stringify(row)).join('\n'))] }),
  YAML: (rows) => ({ content: [text(writeAs('yaml', rows))] }),
  XML: (rows) => ({ content: [text(writeAs('xml', { users: { user: rows } }))] }),
  "Python's literals": (rows) => ({ content: [text(python(rows))] }),
  'JSON under a line of prose': (rows) => ({ content: [text(`Found ${rows.length} users:\n${json(rows)}`)] }),
  'compact JSON under a heading': (rows) => ({ content: [text(`Results:\n${JSON.stringify({ users: rows })}`)] }),
  'JSON deep in prose': (rows) => ({ content: [text(`One.\nTwo.\nThree.\nSee ${json(rows)} and\nmore.\nAnd more.`)] }),
  'JSON that was cut off': (rows) => ({ content: [text(json(rows).slice(0, -12))] }),
  'prose and JSON in two blocks': (rows) => ({ content: [text('These are the users. '.repeat(30)), text(json(rows))] }),
  'a block for each record': (rows) => ({ content: rows.map((row) => text(json(row))) }),
  'an error': (rows) => ({ content: [text(`Conflict: ${JSON.stringify(rows)}`)], isError: true }),
  'a resource': (rows) => ({ content: [{ type: 'resource', resource: { uri: 'db://users', text: json(rows) } }] }),
  'structured content': (rows) => ({ content: [text(json({ rows }))], structuredContent: { rows } }),
  'structured content under a wrapper key': (rows) => ({
    content: [text(json(rows))],
    structuredContent: { result: rows },
  }),
  'structured content alone': (rows) => ({ content: [], structuredContent: { rows } }),
}

/** The same, as what a handler may return. */
export const VALUES = {
  'a list': (rows) => rows,
  'a list under a key': (rows) => ({ total: rows.length, users: rows }),
  'a string of JSON': json,
  ...RESULTS,
}
