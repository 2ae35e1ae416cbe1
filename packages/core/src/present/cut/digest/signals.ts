// What a single line says of itself. Words and signs may lead a digest; the name of a program never does.

export enum Signal {
  None,
  Blank,
  /** Something went well, or was skipped. */
  Pass,
  /** How many went well or badly. */
  Tally,
  /** A title between rules. It opens a block, which may or may not report a failure. */
  Title,
  Warning,
  /** It has a word of failure, but not where a status stands, so that may be part of a name. */
  Trouble,
  /** The message of an error. It belongs to the failure above it, if there is one. */
  Error,
  /** The status of something that failed, or its number in a list of failures. It opens a block. */
  Failure,
}

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`
const [START, END] = ['(?<![\\p{L}\\d_./-])', '(?![\\p{L}\\d_/-]|\\.\\w)']

const PASSED = any(
  `ok pass(?:ed)? skip(?:ped)? ignored xfail success bestanden réussi superato aprobado 成功 通过 合格`,
)
const FAILED = any(`
  errors? fail(?:ed|ure|ures|s|ing)? fatal panic(?:ked)? critical abort(?:ed)? crash(?:ed)? timed.out segmentation
  fehler fehlgeschlagen erreur échec échoué errore fallito erro falhou fallo falló fout błąd hata ошибка
`)
const FAILED_IN_CJK = any('エラー 失敗 错误 失败 錯誤 오류 실패')
const WARNED = any(`warn(?:ing)? warnung avertissement attenzione advertencia aviso предупреждение 警告 경고`)
const COUNTED = any(`pass(?:ed|es|ing)? fail(?:ed|ures?|ing)? errors? problems? tests?(?:.run)? examples?`)
/** Before a status: indentation, rules, brackets, a counter or a time. */
const LEAD = '^[\\s\\d\\-=#*>\\[\\]():./,TZ+|]*'
/** After a status: a duration, a share or a bracket. */
const TRAIL = '[\\s\\d.,:%()\\[\\]]*(?:(?:[mµn]?s|secs?|seconds)[\\s)\\]]*)?$'

const pattern = (source: string, flags = 'iu'): RegExp => new RegExp(source, flags)

const OPENS_AS_PASS = pattern(`^\\s*[✓✔√↓○﹣]|${LEAD}${PASSED}${END}(?![:=]?\\s*\\d+\\s*$|[:=] *\\d+,)`)
const ENDS_AS_PASS = pattern(`(?:[\\s.]${PASSED}|\\s[✓✔√])${TRAIL}|(?:^|\\s)[.sS]{8,}${TRAIL}`)
const TALLY = pattern(
  `(?<![\\w.:-])\\d+ (?:\\w+ )?${COUNTED}${END}(?!:)|${START}${COUNTED}(?:[:=] *\\d+(?![\\w.:])| +\\d+$)`,
)
const FAILURE_SIGN = /^\s*(?:[×●]|not ok\b)|(?:^|\s)[✗✘✕✖❌](?:\s|$)/u
const SHOUTED = pattern(`${START}${FAILED.toUpperCase()}${END}`, 'u')
/** As in `a.c:3: error: …`, `error[E1]: …`, `"level":"error"`, `3:1  error  …` or `… Failed  0.1 sec`. */
const AS_STATUS = pattern(
  `${LEAD}${FAILED}(?:\\s*[:!\\[\\]/]|\\s{2}|\\s*$| \\w*\\d\\w*:)|[:)\\]] +(?:fatal )?${FAILED}(?:\\s?[:\\[]| \\w+:|$)|level\\W{1,3}${FAILED}|[(\\[]${FAILED}[)\\]]|(?:[.*]|[\\s.:-] )${FAILED}${TRAIL}|${FAILED_IN_CJK} ?[:：\\w]|\\*\\*\\* `,
)
const OPENS_AS_FAILURE = /^\W*(?:Failed|Failure|Fatal)\b/
const THROWN =
  /(?:\w(?:Error|Exception|Failure)|\bException)\b(?![.(\w]|'$)|^Traceback|\b[Aa]ssert(?:ion)?\b.*\bfailed|^E {2,}\S/
const WARNING = pattern(`${START}${WARNED}(?:\\s?[:：\\[\\])"]|\\s{2}| \\w+:)|${START}WARN(?:ING)?${END}`)
const TROUBLE = pattern(
  `${START}(?:${FAILED}|cannot|denied|refused|undefined reference|not found)${END}|${FAILED_IN_CJK}`,
)
const TITLE = /^\s*(?:([-=_⎯━─*#])\1{2,} .*[\p{L}\d].* \1{2,}$|\d+\) \S|\d+\)$)/u
/** Most lines of a long text have none of these, and so are spared the other patterns. */
const MAY_SIGNAL = pattern(
  `${PASSED}|${FAILED}|${FAILED_IN_CJK}|${WARNED}|${COUNTED}|[✓✔√↓○﹣✗✘✕✖×●❌⎯━─]|cept|traceb|cannot|denied|refused|undef|not f|\\.{8}|[-=_*#]{3}|^E |^\\s*\\d+\\)`,
  'i',
)

export function signalOf(line: string): Signal {
  if (line.trim() === '') return Signal.Blank
  if (!MAY_SIGNAL.test(line)) return Signal.None
  if (FAILURE_SIGN.test(line)) return TALLY.test(line) && /^\W+\d/.test(line) ? Signal.Tally : Signal.Failure
  if (isSourceExcerpt(line)) return Signal.None
  if (OPENS_AS_PASS.test(line) && !line.endsWith(':'))
    return /^\W*\p{L}+\W+\d+ tests?\b/u.test(line) ? Signal.Tally : Signal.Pass
  if (isTally(line)) return Signal.Tally
  if (ENDS_AS_PASS.test(line)) return Signal.Pass
  if (TITLE.test(line)) return /^\s*\d+\)/.test(line) ? Signal.Failure : Signal.Title
  const warned = line.search(WARNING)
  const status = line.search(AS_STATUS)
  if (warned >= 0 && (status < 0 || warned < status)) return Signal.Warning
  if (SHOUTED.test(line) || OPENS_AS_FAILURE.test(line)) return Signal.Failure
  if (status >= 0) return /^\s*Error\b/.test(line) ? Signal.Error : Signal.Failure
  if (THROWN.test(line)) return Signal.Error
  return TROUBLE.test(line) ? Signal.Trouble : Signal.None
}

/** A message that names a place is about that place, whatever it counts. */
const isTally = (line: string): boolean => TALLY.test(line) && !PLACE.test(line) && !/^\W*\d+\/\d+ /.test(line)

/** Whether a tally counts anything that went wrong. */
export const countsFailures = (line: string): boolean =>
  /[1-9]\d* (?:\w+ )?(?:fail|error)|(?:fail|error)\w*(?:[:=] *| +)[1-9]\d*(?! \w)/i.test(line)

/** `a.py:12`, `a.ts(3,29)`, `"a.py", line 12` or `a.t line 12`. */
export const PLACE = /[\w-]\.[a-z]\w{0,9}(?::\d+|\(\d+[,)]|"?,? line \d+)/i

/** Code that a message quotes, with its line's number; or the marks under it. */
export const isSourceExcerpt = (line: string): boolean => /^\s*(?:> *)?(?:\d+ *[|│]|[|│]\s*(?:[|^~_-]|$))/.test(line)

/** A date with a time, or a time with seconds, near the start. */
export const isTimed = (line: string): boolean =>
  /\d\d:\d\d:\d\d/.test(line.slice(0, 68)) || /\d{4}[-/]\d\d[-/]\d\d/.test(line.slice(0, 22))

export const opensAsPass = (line: string): boolean => OPENS_AS_PASS.test(line)

/** The words in which a check says what it wanted and what it got, and the lines of a diff. */
export const COMPARES =
  /\b(?:expected|actual|received|got|want(?:ed)?|left|right|but was|which is|should|assert\w*)\b|^\W*(?:E\s+)?[-+] +\S|^\s*[-+][^-+\s]| [!=]= /i
