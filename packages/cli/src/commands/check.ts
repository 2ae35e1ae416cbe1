import { ToonsmithError } from 'toonsmith'
import type { Warning } from 'toonsmith/formats'
import { openList, readThrough } from '../convert/convert-stream.js'
import { withExtras } from '../failure/failures.js'
import { describeFailure, failureJson } from '../failure/report-failure.js'
import { ByteSource } from '../io/byte-source.js'
import { Input, type InputFlags, isAboutConverting } from '../io/input.js'
import { print } from '../io/output.js'
import { standard } from '../system/standard-streams.js'

export async function check(paths: string[], flags: InputFlags & { errorFormat?: string }): Promise<void> {
  const passed: string[] = []
  const errors: ToonsmithError[] = []
  for (const path of paths.length > 0 ? paths : ['-']) {
    try {
      passed.push(`${await checkFile(path, flags)}\n`)
    } catch (error) {
      if (!(error instanceof ToonsmithError)) throw error
      errors.push(error)
    }
  }
  if (errors.length > 0 && flags.errorFormat === 'json') {
    throw withExtras(errors[0], {
      status: 1,
      json: errors.length > 1 ? { others: errors.slice(1).map(failureJson) } : {},
    })
  }
  standard('stderr').write(errors.map(describeFailure).join(''))
  process.exitCode = errors.length > 0 ? 1 : 0
  await print(passed.join(''))
}

async function checkFile(path: string, flags: InputFlags): Promise<string> {
  const input = new Input(ByteSource.open(path), flags)
  try {
    const isLong = await input.mayStream()
    const format = input.detect(isLong) ?? (input.head().includes(':') ? 'toon' : input.requireFormat(isLong))
    input.options.onWarning = (warning) => judge(warning, input)
    const items = isLong ? await openList(input, format) : undefined
    if (items) readThrough(items)
    else {
      await input.fillWhole(format)
      input.read(format)
    }
    return `${input.bytes.name}: valid ${format}`
  } finally {
    input.bytes.close()
  }
}

function judge(warning: Warning, input: Input): void {
  const { code, line } = warning
  if (code === 'TRAILING_CONTENT') {
    const [problem, expected] = ['Text stands outside the document', 'one document with nothing around it']
    throw new ToonsmithError({ code, line, problem, expected, hint: 'Remove the other text.' })
  }
  if (!isAboutConverting(warning)) input.tell(warning)
}
