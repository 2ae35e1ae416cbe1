/** The rules for names that dense and folded share. spec/names.md is their definition. */

export const LET = '~let'
/** Pasted into a shell or an address by mistake, this sign does nothing. */
export const SIGN = '§'
export const SIGN_CODE = 0xa7

const NAME = `${SIGN}[A-Za-z]\\w*`
const ANY_NAME = new RegExp(NAME)
const NAME_HERE = new RegExp(NAME, 'y')
export const EVERY_NAME = new RegExp(NAME, 'g')

/** The name that starts at `at`, with its sign. */
export function nameAt(text: string, at: number): string | undefined {
  if (text.charCodeAt(at) !== SIGN_CODE) return undefined
  NAME_HERE.lastIndex = at
  return NAME_HERE.exec(text)?.[0]
}

/** Whether a text of the data has something in it that a reader could take for a name. */
export function holdsName(text: string): boolean {
  return text.includes(SIGN) && ANY_NAME.test(text)
}

/** A name stands for a group if it is in braces. */
export function printDeclaration(name: string, meaning: string): string {
  return `${LET} ${name} = ${meaning}`
}

export function isDeclaration(line: string, at = 0): boolean {
  return line.startsWith(`${LET} `, at)
}
