// What a single line says of itself. Words and signs may lead a digest; the name of a program never does.

export enum Signal {
  None,
  Blank,
  /** Something went well, or was skipped. */
  Pass,
  /** It announces a step, whose status follows. Only the other lines can tell. */
  Step,
  /** How many went well or badly. */
  Tally,
  /** A command ended with a failing status. */
  Exit,
  /** A title, or a number in a list. What stands under it may or may not be a failure. */
  Title,
  Warning,
  /** It has a word of failure, but not where a status stands, so that may be part of a name. */
  Trouble,
  /** The message of an error. It belongs to the failure above it, if there is one. */
  Error,
  /** The status of something that failed. */
  Failure,
}

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`
const oneOf = (flags: string, ...sources: string[]): RegExp => new RegExp(sources.join('|'), flags)
const word = (source: string): string => `(?<![\\p{L}\\d_./-])${source}(?![\\p{L}\\d_/-]|\\.\\w)`

const PASSED = any(
  'ok pass(?:ed)? skip(?:ped)? ignored xfail success bestanden réussi superato aprobado 成功 通过 合格',
)
const FAILED = any(`
  err(?:ors?)? fail(?:ed|ure|ures|s|ing)? fatal panic(?:ked)? critical abort(?:ed)? crash(?:ed)? timed.out segmentation
  fehler fehlgeschlagen erreur échec échoué errore fallito erro falhou fallo falló fout błąd hata ошибка
`)
const FAILED_IN_CJK = any('エラー 失敗 错误 失败 錯誤 오류 실패')
const WARNED = any('warn(?:ing)? warnung avertissement attenzione advertencia aviso предупреждение 警告 경고')
const COUNTED = any('pass(?:ed|es|ing)? fail(?:ed|ures?|ing)? errors? problems? tests?(?:.run)? examples?')
/** Before a status: indentation, rules, brackets, a counter or a time. */
const LEAD = '^[\\s\\d\\-=#*>\\[\\]():./,TZ+|]*'
/** After a status: a duration, a share or a bracket. */
const TRAIL = '[\\s\\d.,:%()\\[\\]]*(?:(?:[mµn]?s|secs?|seconds)[\\s)\\]]*)?$'
/** Before the status of a request: `GET /a HTTP/1.1" `, `GET /a -> ` or `status=`. */
const REQUEST =
  '(?:\\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) \\S+ (?:[-=]>? )?|\\bHTTP/[\\d.]+"? |\\b[Ss]tatus(?:_?[Cc]ode)?\\W{1,3})'

/** The status of a request that failed. Unlike other numbers, it tells kinds of failure apart. */
export const HTTP_STATUS = new RegExp(`${REQUEST}([45]\\d\\d)\\b`)
export const FAILURE_WORD = oneOf('iu', word(FAILED), FAILED_IN_CJK, `(?<=\\s|"|=|:)5\\d\\d(?=[\\s",}])`)
/** `a.py:12`, `a.ts(3,29)`, `"a.py", line 12` or `line 12 of a.sass`. */
export const PLACE = /[\w-]\.[a-z]\w{0,9}(?::\d+|\(\d+[,)]|"?,? line \d+)|\bline \d+ (?:of|in) \S/i

const OPENS_AS_PASS = oneOf('iu', '^\\s*[✓✔√↓○﹣]', `${LEAD}${word(PASSED)}(?![:=]?\\s*\\d+\\s*$|[:=] *\\d+,)`)
const ENDS_AS_PASS = oneOf('iu', `[\\s.]${PASSED}${TRAIL}`, `\\s[✓✔√]${TRAIL}`, `(?:^|\\s)[.sS]{8,}${TRAIL}`)
const TALLY = oneOf(
  'iu',
  `(?<![\\w.:-])\\d+ (?:\\w+ )?${word(COUNTED)}(?!:)`, // 3 tests failed
  `${word(COUNTED)}(?:[:=] *\\d+(?![\\w.:])| +\\d+$)`, // Failures: 3
)
const EXIT =
  /\bexit(?:ed)?(?: with)?(?: (?:exit |non-zero )?(?:code|status|value))?:? \(?-?[1-9]\d*\)?(?: during \w*)?\W*$/i
const FAILURE_SIGN = /^\s*(?:×|not ok\b)|(?:^|\s)[✗✘✕✖❌](?:\s|$)/u
const SHOUTED = oneOf('u', word(FAILED.toUpperCase()), '^\\W*(?:Failed|Failure|Fatal)\\b', `${FAILED_IN_CJK}(?!.*。.)`)
const AS_STATUS = oneOf(
  'iu',
  `${LEAD}${FAILED}(?:\\s*[:!\\[\\]/]|\\s{2}|\\s*$| \\w*\\d\\w*:)`, // error[E1]: …
  `[:)\\]] +(?:fatal )?${FAILED}(?:\\s?[:\\[]| \\w+:|$)`, // a.c:3: error: …
  `(?:level|severity|status|result)\\W{1,3}${FAILED}\\b`, // "level":"error"
  `[(\\[]${FAILED}[)\\]]`, // [error]
  `(?:[.*]|[\\s.:-] )${FAILED}${TRAIL}`, // … Failed  0.1 sec
  ': \\*\\*\\* ', // make: *** …
)
const THROWN = oneOf(
  '',
  '(?:\\w(?:Error|Exception|Failure)|\\bException)(?::(?!:)| \\[|\\) | in )',
  '^\\W*\\w+(?:\\.\\w+)+(?:Error|Exception)$',
  '^Traceback',
  '\\b[Aa]ssert(?:ion)?\\b.*\\bfailed',
  '\\b(?:panicked at|[Ss]egmentation fault|core dumped)',
  '^E {2,}\\S',
)
const WARNING = oneOf('iu', `${word(WARNED)}(?:\\s?[:：\\[\\])"]|\\s{2}| \\w+:)`, word('WARN(?:ING)?'))
const TROUBLE = oneOf('iu', word(`(?:${FAILED}|cannot|could not|unable|denied|refused|undefined reference|not found)`))
const TITLE = /^\s*(?:([-=_⎯━─*#])\1{2,} .*[\p{L}\d].* \1{2,}$|● |\d+\)(?: \S|$))/u
/** Most lines of a long text have none of these, and so are spared the other patterns. */
const MAY_SIGNAL = oneOf(
  'i',
  ...[PASSED, FAILED, FAILED_IN_CJK, WARNED, COUNTED],
  'cept|traceb|cannot|could n|unable|denied|refused|undef|not f|exit|core d',
  '[✓✔√↓○﹣✗✘✕✖×●❌⎯━─]|\\.{8}|[-=_*#]{3}|^E |^\\s*\\d+\\)',
)

export function signalOf(line: string): Signal {
  if (line.trim() === '') return Signal.Blank
  const status = HTTP_STATUS.exec(line)?.[1]
  if (status?.[0] === '5' && !OPENS_AS_PASS.test(line)) return Signal.Failure
  const signal = MAY_SIGNAL.test(line) && !isSourceExcerpt(line) ? signalOfWords(line) : Signal.None
  return signal === Signal.None && status !== undefined ? Signal.Trouble : signal
}

function signalOfWords(line: string): Signal {
  if (FAILURE_SIGN.test(line)) return /^\W+\d+ /.test(line) && TALLY.test(line) ? Signal.Tally : Signal.Failure
  if (/^\s*\d+\) /.test(line)) return Signal.Title
  if (OPENS_AS_PASS.test(line) && !line.endsWith(':'))
    return /^\W*\p{L}+\W+\d+ tests?\b/u.test(line) ? Signal.Tally : Signal.Pass
  if (EXIT.test(line) && /\w.*\bexit/i.test(line)) return Signal.Exit
  // A message that names a place is about that place, whatever it counts.
  if (TALLY.test(line) && !PLACE.test(line) && !/^\W*\d+\/\d+ /.test(line)) return Signal.Tally
  if (ENDS_AS_PASS.test(line)) return Signal.Pass
  if (TITLE.test(line)) return Signal.Title
  const [warned, failed] = [line.search(WARNING), line.search(AS_STATUS)]
  if (warned >= 0 && (failed < 0 || warned < failed)) return Signal.Warning
  if (SHOUTED.test(line)) return Signal.Failure
  if (failed >= 0) return /^\s*Error\b/.test(line) ? Signal.Error : Signal.Failure
  if (THROWN.test(line)) return Signal.Error
  return TROUBLE.test(line) ? Signal.Trouble : Signal.None
}

/** Whether a tally counts anything that went wrong. */
export const countsFailures = (line: string): boolean =>
  /[1-9]\d* (?:\w+ )?(?:fail|error)|(?:fail|error)\w*(?:[:=] *| +)[1-9]\d*(?! \w)/i.test(line)

/** Code that a message quotes, with its line's number; or the marks under it. */
export const isSourceExcerpt = (line: string): boolean => /^\s*(?:> *)?(?:\d+ *[|│]|[|│]\s*(?:[|^~_-]|$))/.test(line)

/** A date with a time, or a time with seconds, near the start. */
export const isTimed = (line: string): boolean => /^.{0,60}\d\d:\d\d:\d\d|^.{0,12}\d{4}[-/]\d\d[-/]\d\d/.test(line)

/** A frame in the language's own code or in a library. */
export const isLibraryFrame = (line: string): boolean =>
  /^\s*(?:at|from|File|\d+:) .*(?:node_modules|site-packages|\bnode:|[/\\](?:rustc|gems|vendor|usr|lib)[/\\])/.test(
    line,
  ) || /^\s+(?:at )?(?:java|jdk|sun|org|kotlin|scala)[./]/.test(line)

export const isFrame = (line: string): boolean =>
  /^(?:\[\w+\])?\s+(?:\d+: \S+$|(?:at|from|async) .*[(:]|[\w./<>$]+ ?\(\S+\)$)/.test(line)

/** The words in which a check says what it wanted and what it got. */
export const COMPARES =
  /\b(?:expected|actual|received|got|want(?:ed)?|left|right|but was|which is|should|assert\w*)\b| [!=]= /i

export const indentOf = (line: string): number => line.search(/\S|$/)
