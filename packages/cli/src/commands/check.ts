import { ToonsmithError } from 'toonsmith'
import { openList, readThrough } from '../convert/convert-stream.js'
import { withExtras } from '../failure/failures.js'
import { describeFailure, failureJson } from '../failure/report-failure.js'
import { ByteSource } from '../io/byte-source.js'
import { Input, type InputFlags, LARGEST_UNSTREAMED } from '../io/input.js'
import { print } from '../io/output.js'
import { standard } from '../io/standard-streams.js'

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
    const isSmall = await input.bytes.fill(LARGEST_UNSTREAMED)
    const format = input.detect(!isSmall) ?? (input.head().includes(':') ? 'toon' : input.requireFormat(!isSmall))
    input.refuse(({ code }) => code === 'TRAILING_CONTENT')
    const items = isSmall ? undefined : await openList(input, format)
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
