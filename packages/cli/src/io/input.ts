import type { Value } from 'toonsmith'
import {
  detectFormat,
  type ReadableFormat,
  type ReadOptions,
  readAs,
  type Warning,
  type WriteOptions,
} from 'toonsmith/formats'
import type { Output } from 'toonsmith/present'
import { aboveFence, decodeBytes, encodingOf, FORMATS, INPUT_FORMATS, withLineFeeds } from 'toonsmith/private'
import { failure, inFile, warn, withExtras } from '../failure/failures.js'
import { ByteSource } from './byte-source.js'
import { FORMATS_OF_FILES, formatOfPath } from './format-names.js'
import { parseTypes, refuseIdleFlags } from './reading-flags.js'
import { admitSize, MEGABYTE, sizeLimit } from './size-limit.js'

/** The flags of every command that reads a file. */
export interface InputFlags {
  from?: ReadableFormat
  encoding?: string
  strict?: boolean
  indent?: number
  /** In megabytes. */
  maxSize?: number
  maxExpansion?: number
  /** Each is `column=type`. */
  types?: string[]
  columns?: string[]
  formulaGuard?: boolean
  xmlList?: string[]
  unflatten?: boolean
  /** Set by a command whose output would show a fraction's last zero. */
  numbers?: 'spelled'
  keepsCells?: ReadOptions['keepsCells']
}

/** A list that is larger than this is streamed. */
const LARGEST_UNSTREAMED = 4 * MEGABYTE

export const isAboutConverting = ({ code }: Warning): boolean => code === 'LEFT_OUT' || code === 'KEPT_AS_TEXT'

/** One input of a command, from bytes to a value. Numbers are always read exactly. */
export class Input {
  /** By `--from` or by extension. */
  readonly statedFormat: ReadableFormat | undefined
  readonly options: ReadOptions
  /** The columns of a table, once it has been read. */
  fields: WriteOptions['fields']
  private wholeText: string | undefined

  constructor(
    readonly bytes: ByteSource,
    private readonly flags: InputFlags,
  ) {
    this.statedFormat = flags.from ?? formatOfPath(bytes.name, FORMATS_OF_FILES)
    const {
      strict,
      indent,
      maxExpansion,
      numbers = 'exact',
      xmlList,
      unflatten,
      columns,
      formulaGuard,
      keepsCells,
    } = flags
    this.options = {
      ...{ numbers, strict, maxExpansion, unflatten, columns, formulaGuard, keepsCells },
      indentSize: indent || undefined,
      xmlLists: xmlList,
      types: flags.types && parseTypes(flags.types),
      onWarning: (warning) => this.tell(warning),
      onFields: (fields) => {
        this.fields = fields
      },
    }
  }

  /** Opens an input that must be held whole. */
  static async load(path: string | undefined, flags: InputFlags): Promise<Input> {
    const input = new Input(ByteSource.open(path), flags)
    try {
      await input.fillWhole(input.statedFormat)
      input.bytes.keepInMemory()
      return input
    } finally {
      input.bytes.close()
    }
  }

  tell({ message }: Warning): void {
    warn(`${this.bytes.name}: ${message}`)
  }

  /** Whether the input is long, and can be judged by its start. A code fence cannot: it must be seen to close. */
  async mayStream(): Promise<boolean> {
    if (await this.bytes.fill(LARGEST_UNSTREAMED)) return false
    if (aboveFence(this.head()) === undefined || this.detect(true, () => {}) !== undefined) return true
    await this.fillWhole(undefined)
    return false
  }

  async fillWhole(format: ReadableFormat | undefined): Promise<void> {
    await this.bytes.fill(sizeLimit(format, this.flags.maxSize))
    inFile(this.bytes.name, () => admitSize(format, this.bytes.size, this.flags.maxSize))
  }

  /** @param complete `false` passes over a last character that was cut short. */
  *pieces(complete = this.bytes.complete): Iterable<string> {
    try {
      yield* decodeBytes({ chunks: () => this.bytes.chunks(), complete }, this.flags.encoding)
    } catch (error) {
      throw withExtras(error, { file: this.bytes.name })
    }
  }

  text(): string {
    this.wholeText ??= [...this.pieces()].join('')
    return this.wholeText
  }

  /** About the first megabyte, in whole lines where it has them. */
  head(): string {
    let head = ''
    for (const piece of this.pieces()) {
      head += piece
      if (head.length >= MEGABYTE) break
    }
    return head.slice(0, head.lastIndexOf('\n') + 1 || undefined)
  }

  /** The stated format, or else what the content shows. */
  detect(partial = false, onWarning = this.options.onWarning): ReadableFormat | undefined {
    return (
      this.statedFormat ??
      inFile(this.bytes.name, () =>
        detectFormat(partial ? this.head() : this.textInLines(), { ...this.options, partial, onWarning }),
      )
    )
  }

  requireFormat(partial = false): ReadableFormat {
    const format = this.detect(partial)
    if (format !== undefined) return format
    const start = this.head().trim().slice(0, 60).split('\n')[0]
    const problem = start ? `Cannot tell the format of text that starts ${JSON.stringify(start)}` : 'The input is empty'
    const hint =
      'Name it with --from (columns under a header are --from table), or use --to auto, which passes other text through unchanged.'
    throw withExtras(failure('UNKNOWN_FORMAT', problem, `one of ${INPUT_FORMATS.join(', ')}`, hint), {
      file: this.bytes.name,
    })
  }

  read(format: ReadableFormat, options = this.options): Value {
    return inFile(this.bytes.name, () => {
      this.admit(format)
      return readAs(format, this.textInLines(), options)
    })
  }

  /** Reads a file that is used and not converted, so that nobody needs to hear of its comments or spellings. */
  readSettings(format = this.requireFormat()): Value {
    const onWarning = (warning: Warning): void => (isAboutConverting(warning) ? undefined : this.tell(warning))
    return this.read(format, { ...this.options, onWarning })
  }

  /** @param source What it is known to be, in place of its stated format. */
  asOutput(source?: 'raw' | 'text'): Output {
    return {
      text: this.text(),
      source: source ?? (this.statedFormat && { format: this.statedFormat }),
      settings: { ...this.options, formats: FORMATS, admit: (format) => this.admit(format) },
    }
  }

  private admit(format: ReadableFormat): void {
    admitSize(format, this.bytes.size, this.flags.maxSize)
    this.refuseIdleFlags(format)
  }

  refuseIdleFlags(format: ReadableFormat): void {
    try {
      refuseIdleFlags(format, this.flags)
    } catch (error) {
      throw withExtras(error, { status: 2 })
    }
  }

  get isUtf8(): boolean {
    return encodingOf(this.bytes, this.flags.encoding) === 'utf-8'
  }

  textInLines(): string {
    return withLineFeeds(this.text())
  }
}
