import type { Value } from 'toonsmith'
import { detectFormat, type InputFormat, type ReadOptions, readAs, type Warning } from 'toonsmith/formats'
import { failure, inFile, warn, withExtras } from '../failure/failures.js'
import { ByteSource } from './byte-source.js'
import { formatOfPath, INPUT_FORMATS, isNotation } from './format-names.js'
import { decodeBytes, detectEncoding, type Encoding } from './text-encoding.js'

/** The flags of every command that reads a file. */
export interface InputFlags {
  from?: InputFormat
  encoding?: string
  strict?: boolean
  indent?: number
  /** In megabytes. */
  maxSize?: number
  maxExpansion?: number
}

const MEGABYTE = 2 ** 20
/** A list that is larger than this is streamed. */
export const LARGEST_UNSTREAMED = 4 * MEGABYTE
/** The most that is held whole, in megabytes. YAML's parser needs many times more memory than the others. */
const DEFAULT_MAX_SIZE = 64
const DEFAULT_MAX_YAML_SIZE = 8

/** One input of a command, from bytes to a value. Numbers are always read exactly. */
export class Input {
  /** By `--from` or by extension. */
  readonly statedFormat: InputFormat | undefined
  readonly options: ReadOptions
  private encoding: { found: Encoding; forSize: number } | undefined
  private refusesDoubts = false
  private wholeText: string | undefined

  constructor(
    readonly bytes: ByteSource,
    private readonly flags: InputFlags,
  ) {
    this.statedFormat = flags.from ?? formatOfPath(bytes.name, INPUT_FORMATS)
    const { strict, indent, maxExpansion } = flags
    const onWarning: ReadOptions['onWarning'] = ({ message }) => warn(`${bytes.name}: ${message}`)
    this.options = { numbers: 'exact', strict, indentSize: indent || undefined, maxExpansion, onWarning }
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

  /** Turns the warnings that `matters` picks into errors. */
  refuse(matters: (warning: Warning) => boolean): void {
    const { onWarning } = this.options
    this.options.onWarning = (warning) => {
      if (!matters(warning)) return onWarning?.(warning)
      const expected = 'one document, in one format, with nothing around it'
      throw failure(
        warning.code,
        warning.message.split('. ')[0].replace(/\.$/, ''),
        expected,
        'Remove the other text, or name the format with --from.',
      )
    }
  }

  /** For callers that would rather keep unlabelled text as it is than leave out a title or the words around a fence. */
  refuseDoubts(): void {
    this.refusesDoubts = this.statedFormat === undefined
    if (this.refusesDoubts) this.refuse(({ code }) => code !== 'DUPLICATE_KEY')
  }

  private sizeLimit(format: InputFormat | undefined): number {
    return (this.flags.maxSize ?? (format === 'yaml' ? DEFAULT_MAX_YAML_SIZE : DEFAULT_MAX_SIZE)) * MEGABYTE
  }

  async fillWhole(format: InputFormat | undefined): Promise<void> {
    if (!(await this.bytes.fill(this.sizeLimit(format)))) throw this.tooLarge(format)
  }

  pieces(): Iterable<string> {
    return decodeBytes(this.bytes, this.findEncoding(), this.flags.encoding === undefined)
  }

  text(): string {
    this.wholeText ??= inFile(this.bytes.name, () => [...this.pieces()].join(''))
    return this.wholeText
  }

  /** About the first megabyte, in whole lines where it has them. */
  head(): string {
    let head = ''
    for (const piece of inFile(this.bytes.name, () => this.pieces())) {
      head += piece
      if (head.length >= MEGABYTE) break
    }
    return head.slice(0, head.lastIndexOf('\n') + 1 || undefined)
  }

  /** The stated format, or else what the content shows. */
  detect(partial = false): InputFormat | undefined {
    return (
      this.statedFormat ??
      inFile(this.bytes.name, () =>
        detectFormat(partial ? this.head() : this.textInLines(), { ...this.options, partial }),
      )
    )
  }

  requireFormat(partial = false): InputFormat {
    const format = this.detect(partial)
    if (format !== undefined) return format
    const start = this.head().trim().slice(0, 60).split('\n')[0]
    const problem = start ? `Cannot tell the format of text that starts ${JSON.stringify(start)}` : 'The input is empty'
    const hint = 'Name it with --from, or use --to auto, which passes other text through unchanged.'
    throw withExtras(failure('UNKNOWN_FORMAT', problem, `one of ${INPUT_FORMATS.join(', ')}`, hint), {
      file: this.bytes.name,
    })
  }

  read(format: InputFormat): Value {
    if (this.bytes.size > this.sizeLimit(format)) throw this.tooLarge(format)
    return inFile(this.bytes.name, () => {
      this.confirmEncoding(format)
      // Flat lines with a "#" among them are as likely a report as data, and reading them would drop the "comment".
      if (
        this.refusesDoubts &&
        /^(?:yaml|toon)$/.test(format) &&
        /(?:^| )#/m.test(this.text()) &&
        !/^ +[^ #]/m.test(this.text())
      ) {
        this.options.onWarning?.({
          code: 'AMBIGUOUS_FORMAT',
          message: `As ${format}, the text would lose what follows a "#".`,
        })
      }
      return readAs(format, this.textInLines(), this.options)
    })
  }

  /** Tells of a guessed code page. TOON and its kin are UTF-8 by definition, so there a guess is an error. */
  confirmEncoding(format: InputFormat): void {
    const { guess } = this.findEncoding()
    if (guess && isNotation(format)) throw guess
    if (guess)
      warn(
        `${this.bytes.name}: Line ${guess.line} is not UTF-8, so the input was read as Windows-1252. If it is not, use --encoding.`,
      )
  }

  get isUtf8(): boolean {
    return this.findEncoding().name === 'utf-8'
  }

  /** A file with carriage returns and no line feed at all has classic Mac line ends. */
  private textInLines(): string {
    const text = this.text()
    return text.includes('\n') ? text : text.replaceAll('\r', '\n')
  }

  private findEncoding(): Encoding {
    if (this.flags.encoding !== undefined) return { name: this.flags.encoding }
    const forSize = this.bytes.size + (this.bytes.complete ? 0 : 0.5)
    if (this.encoding?.forSize !== forSize) this.encoding = { found: detectEncoding(this.bytes), forSize }
    return this.encoding.found
  }

  private tooLarge(format: InputFormat | undefined): Error {
    const error = failure(
      'TOO_LARGE',
      `The input is larger than the limit of ${this.sizeLimit(format) / MEGABYTE} MB for what must be held whole`,
      'a smaller input, or a list of records (JSONL, CSV, a JSON array), which convert streams at any size',
      "Pick the list out first (jq -c '.items[]'), or raise --max-size if there is memory for 30 times the size.",
    )
    return withExtras(error, { file: this.bytes.name })
  }
}
