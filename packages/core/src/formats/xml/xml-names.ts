/** The reserved words of our XML mapping. docs/formats.md describes it. */
export const TEXT = '#text'
export const CHILDREN = '#children'
/** Marks what XML has no form for: `null`, an empty object, and a list that is not a run of equal elements. */
export const TYPE_ATTRIBUTE = '_type'
/** Wraps a value that is not a single element. */
export const WRAPPER = '_root'
export const ITEM = 'item'

const EMPTY_KEY = '_x_'
const START = 'A-Za-z_\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u02ff\\u0370-\\u037d\\u037f-\\u1fff\\u3001-\\ud7ff'
const MUST_ESCAPE = new RegExp(
  `^[^${START}]|[^${START}\\d.\\-\\xb7]|_(?=x(?:[\\dA-F]{4})?(?:_|[^${START}\\d.\\-\\xb7]))`,
  'g',
)

/** Writes each character that a name cannot hold as `_xHHHH_`, as SQL/XML and .NET do. */
export function keyToName(key: string): string {
  if (key === '') return EMPTY_KEY
  return key.replace(
    MUST_ESCAPE,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  )
}

/** Undoes `keyToName`. A name that it would not have written is left alone, so two names never become one key. */
export function nameToKey(name: string): string {
  if (!name.includes('_x')) return name
  const key =
    name === EMPTY_KEY
      ? ''
      : name.replace(/_x([\dA-F]{4})_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
  return keyToName(key) === name ? key : name
}

/** White space with a line break in it, between elements, is indentation. */
export function isIndentation(text: string): boolean {
  return text.includes('\n') && !/[^ \t\r\n]/.test(text)
}
