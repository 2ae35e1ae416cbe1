import type { Origin } from '../../present/output.js'

/** Whether `output` shows the file at a path. Only a host with a file system can tell. */
export type ShowsFile = (output: string, path: string) => boolean

const MOST_CAREFUL_FIRST: Origin[] = ['raw', 'file', 'search']

/** Output that is mixed from several origins is treated as the one that allows least. */
export function mixedFrom(origins: (Origin | undefined)[]): Origin | undefined {
  return MOST_CAREFUL_FIRST.find((origin) => origins.includes(origin))
}

/** `a.json`, `HEAD:package.json`, `.eslintrc`, `file:///a`. */
const DATA_FILE = /\.(?:json\w?|geojson|ipynb|lock|\w+rc|ya?ml|xml|[ct]sv)$|^file:/i
const LONGEST_PATH = 2000

export const isWebAddress = (word: string): boolean => /^https?:/i.test(word)

export function namesDataFile(word: string): boolean {
  return word.length <= LONGEST_PATH && !isWebAddress(word) && DATA_FILE.test(word)
}

/** The words of a program's code that may be paths: `a.json` in `print(open("a.json").read())`. */
export function pathsInCode(code: string): string[] {
  return isWebAddress(code) ? [] : [code, ...code.split(/["'`=]/)].filter((word) => word.length <= LONGEST_PATH)
}

const READS_A_FILE = /\bopen\(|\bread_?(?:text|all|lines|file)\w*\(|\b(?:File|IO)\.read|\bfile_get_contents\(/i

/** Whether code in any language may print a file. It is for a host that has no file system to ask. */
export function mayPrintFile(code: string): boolean {
  return READS_A_FILE.test(code) || pathsInCode(code).some(namesDataFile)
}
