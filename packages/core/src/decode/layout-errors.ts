import { plural, quoteInput, withCommas } from '../errors/quote-input.js'
import type { Line } from '../syntax/line.js'

/** The errors that TOON, dense and lines documents have in common. */

export function countMismatch(header: Line, noun: string, declared: number, found: number): Error {
  const claim = Number.isSafeInteger(declared) ? plural(declared, noun) : `too many ${noun}s to count`
  return header.error('COUNT_MISMATCH', header.skipSpaces(header.start), {
    problem: `${header.quoteFrom(header.skipSpaces(header.start))} declares ${claim} and has ${withCommas(found)}`,
    expected: `as many ${noun}s as the header declares`,
    hint: `If none is missing or extra, write [${found}], or read with strict off (--no-strict).`,
  })
}

export function surplus(line: Line, from: number, header: Line, noun: string, declared: number): Error {
  const opening = header.quoteFrom(header.skipSpaces(header.start))
  return line.error('COUNT_MISMATCH', from, {
    problem: `${opening} on line ${header.number} declares ${plural(declared, noun)} and has ${withCommas(declared + 1)} or more`,
    expected: `no ${noun} ${line.quoteFrom(from)} beyond that count`,
    hint: 'Correct the count in the header, or read with strict off (--no-strict).',
  })
}

export function widthMismatch(line: Line, offset: number, found: string, names: string[]): Error {
  return line.error('WIDTH_MISMATCH', offset, {
    problem: `The row ${line.quoteFrom(line.skipSpaces(line.start))} has ${found}`,
    expected: `${plural(names.length, 'cell')}, for ${quoteInput(names.slice(0, 30).join(','))}`,
    hint: 'Give every field its cell, and quote a value that holds the delimiter: 1,"Doe, Jane"',
  })
}

export function duplicateKey(line: Line, offset: number, key: string): Error {
  return line.error('DUPLICATE_KEY', offset, {
    problem: `Duplicate key ${quoteInput(key)}`,
    expected: 'each key once in an object or a header',
    hint: 'Rename or remove one. With strict off (--no-strict) the last one wins.',
  })
}

export function blankLine(line: Line): Error {
  return line.error('BLANK_LINE', line.start, {
    problem: 'A blank line stands inside a list or table',
    expected: 'its items or rows on consecutive lines',
    hint: 'Remove the line, or read with strict off (--no-strict).',
  })
}

export function trailingContent(line: Line, from: number): Error {
  return line.error('TRAILING_CONTENT', from, {
    problem: `Unexpected ${line.quoteFrom(from)} after the end of the document's value`,
    expected: 'one value in a document',
    hint: 'Give each value a key (a[2]: 1,2), or decode the documents one by one.',
  })
}

export function notAField(line: Line, from: number): Error {
  return line.error('SYNTAX', from, {
    problem: `${line.quoteFrom(from)} has no key and colon`,
    expected: '"key: value", or a header such as tags[2]: a,b',
    hint: 'Give it a key. If it is a row or an item, indent it under its header.',
  })
}

export function badIndent(line: Line, problem: string, expected: string): Error {
  return line.error('BAD_INDENT', line.start, {
    problem,
    expected,
    hint: 'Indent by one level under "key:" or a header. If a level is not 2 spaces, set indentSize (--indent).',
  })
}

export function badHeader(line: Line, offset: number, problem: string, expected: string, example: string): Error {
  return line.error('BAD_HEADER', offset, { problem, expected, hint: `For example: ${example}` })
}

export function misshapenTable(line: Line, from: number, hasFields: boolean): Error {
  return hasFields
    ? badHeader(
        line,
        from,
        'Values stand on the header line of a table',
        'its rows on the lines below',
        'users[1]{id,name}:',
      )
    : badHeader(line, from, 'A keyed header has no fields', 'a field list in braces', 'users[2:]{age,city}:')
}
