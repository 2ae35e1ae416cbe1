import type { Origin } from '../../present/output.js'

const words = (text: string): Set<string> => new Set(text.split(' '))

/** These print the lines of the files that they are given, or else pass on the lines of their input. */
const PRINTERS = words(
  'cat bat batcat zcat bzcat xzcat zstdcat gzcat tac nl head tail less more zless type cut fold fmt expand pr rev ' +
    'sort uniq column paste dd iconv base64 get-content gc select-object',
)
/** The same, but their first operand is a script. */
const SCRIPTED_PRINTERS = words('sed gsed awk gawk mawk nawk')
/** These pass on their input, and their operands name nothing to read. */
const FILTERS = words('tee tr envsubst dos2unix unix2dos gunzip')
const SEARCHERS = words('grep egrep fgrep zgrep rg ag ack findstr select-string')
const QUERIERS = words('jq gojq jaq yq xq')
/** These print a file when their first operand is `cat`. */
const STORES = words('svn hg jj gsutil rclone mc systemctl hdfs hadoop')
/** These print a file of an archive when they have the flag. */
const EXTRACTORS: [programs: Set<string>, flag: RegExp][] = [
  [words('unzip'), /^-\w*[pc]/],
  [words('tar bsdtar gtar'), /^-?[a-zA-Z]*O[a-zA-Z]*$|^--to-stdout$/],
  [words('gzip gunzip bzip2 bunzip2 xz unxz zstd'), /^-\w*c|^--stdout$/],
  [words('7z 7za 7zz'), /^-so$/],
]

/** A filter that picks a part of a document and builds nothing: `.`, `.scripts`, `.items[0]["a-b"]`. */
const PICKS_A_PART = /^\.(?:[\w.]|\[[^\]]*\]|"[^"]*")*$/
/** A search that leaves out a few lines, or none, gives the file and not matches. */
const KEEPS_MOST_LINES = /^(?:-[a-zA-Z]*v[a-zA-Z]*|--invert-match|\^|\$|\.\*?|)$/
const LOOKS_LIKE_PATH = /^[^\s-].*\.\w+$|^[\w.~$-]*\/[\w./-]+$/

/** `/usr/bin/cat` and `Cat.exe` are `cat`. */
export function programOf(word: string): string {
  return (/[^/\\]*$/.exec(word)?.[0] ?? '').replace(/\.(?:exe|cmd|c?js)$/i, '').toLowerCase()
}

/** What a program reads. `isPiped` is false if it has no input but its operands. */
export interface Intake {
  origin: Origin | undefined
  isPiped: boolean
}

/** The origin of what a program prints, as far as its name and arguments tell. */
export function originOfProgram(program: string, args: string[], { origin, isPiped }: Intake): Origin | undefined {
  const operands = args.filter((arg) => !arg.startsWith('-'))
  const readsFile = (candidates: string[]): boolean => !isPiped || candidates.some((arg) => LOOKS_LIKE_PATH.test(arg))
  // What our own command printed is already as it was asked for.
  if (program === 'toonsmith') return 'raw'
  if (PRINTERS.has(program)) return readsFile(operands) || (program === 'cat' && operands.length > 0) ? 'file' : origin
  if (SCRIPTED_PRINTERS.has(program)) return readsFile(operands.slice(1)) ? 'file' : origin
  if (EXTRACTORS.some(([programs, flag]) => programs.has(program) && args.some((arg) => flag.test(arg)))) {
    return readsFile(operands) || operands.length > 0 ? 'file' : origin
  }
  if (FILTERS.has(program)) return origin
  if (program === 'git') return originOfGit(args, { origin, isPiped })
  if (STORES.has(program)) return args.slice(0, 2).some((arg) => /^-?cat$/.test(arg)) ? 'file' : undefined
  const isOfFile = origin === 'file' || readsFile(operands.slice(1))
  if (QUERIERS.has(program)) {
    const [filter = '.'] = operands.filter((operand) => !LOOKS_LIKE_PATH.test(operand) || operand.startsWith('.'))
    const makesItsOwn = args.some((arg) => /^-[a-z]*n|^--null-input$/.test(arg))
    return isOfFile && !makesItsOwn && PICKS_A_PART.test(filter) ? 'file' : undefined
  }
  if (!SEARCHERS.has(program) || args.includes('--json')) return undefined
  const keepsMost = args.some((arg) => arg !== '.' && KEEPS_MOST_LINES.test(arg)) || operands[0] === '.'
  return isOfFile && origin !== 'search' && keepsMost ? 'file' : 'search'
}

function originOfGit(args: string[], intake: Intake): Origin | undefined {
  const at = args.findIndex((arg, index) => !arg.startsWith('-') && !/^-[cC]$/.test(args[index - 1] ?? ''))
  if (args[at] === 'grep') return originOfProgram('grep', args.slice(at + 1), intake)
  return args[at] === 'show' || args[at] === 'cat-file' ? 'file' : undefined
}
