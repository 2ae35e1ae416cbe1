/** What the declarations inside a document's own DOCTYPE add to it. Nothing outside the document is ever fetched. */
export interface Declarations {
  /** Entities whose value is text. One that names a file, markup or another entity is not here, so it is an error to use. */
  entities: Map<string, string>
  /** For each element, the attributes that it has unless it says otherwise, with their references unresolved. */
  defaults: Map<string, Map<string, string>>
}

const QUOTED = `"[^"]*"|'[^']*'`
const DECLARATION = new RegExp(`<!--.*?-->|<!(ENTITY|ATTLIST)\\s+([^\\s"'>]+)((?:${QUOTED}|[^"'>])*)>`, 'gs')
const ATTRIBUTE = new RegExp(
  `([^\\s"'()]+)\\s+(?:(?:NOTATION\\s*)?\\([^)]*\\)|\\w+)\\s+(?:#REQUIRED|#IMPLIED|(?:#FIXED\\s+)?(${QUOTED}))`,
  'g',
)
const PREDEFINED = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }))
const LAST_CODE_POINT = 0x10ffff

/** Where a name is declared twice, the first counts. */
export function readDoctype(doctype: string): Declarations {
  const { entities, defaults }: Declarations = { entities: new Map(), defaults: new Map() }
  for (const [, kind, name, rest] of doctype.matchAll(DECLARATION)) {
    if (kind === 'ATTLIST') {
      const known = defaults.get(name) ?? new Map<string, string>()
      for (const [, key, value] of rest.matchAll(ATTRIBUTE))
        if (value && !known.has(key)) known.set(key, value.slice(1, -1))
      defaults.set(name, known)
    } else if (kind === 'ENTITY' && !entities.has(name)) {
      const text = entityText(rest.trim())
      if (text !== undefined) entities.set(name, text)
    }
  }
  return { entities, defaults }
}

/** Numbered characters are resolved where the entity is declared, and what they spell is read again where it is used. */
function entityText(definition: string): string | undefined {
  if (!/^["']/.test(definition) || /%[\w.:-]+;/.test(definition)) return undefined
  const replacement = definition.slice(1, -1).replace(/&(#\w+);/g, (whole, name) => numbered(name) ?? whole)
  return replacement.includes('<') ? undefined : resolveReferences(replacement, () => undefined)
}

/** The text with its references resolved; `undefined` if one is unknown. */
export function resolveReferences(text: string, entity: (name: string) => string | undefined): string | undefined {
  let isKnown = true
  const resolved = text.replace(/&(?:([^\s&;]+);)?/g, (_, name = '') => {
    const meaning = numbered(name) ?? PREDEFINED.get(name) ?? entity(name)
    isKnown &&= meaning !== undefined
    return meaning ?? ''
  })
  return isKnown ? resolved : undefined
}

function numbered(name: string): string | undefined {
  const code = /^#(?:\d+|x[\da-f]+)$/i.test(name) ? Number(`0${name.slice(1)}`) : 0
  return code > 0 && code <= LAST_CODE_POINT ? String.fromCodePoint(code) : undefined
}
