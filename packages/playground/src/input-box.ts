import { attempt, decodeBytes, detectEncoding, withCommas } from 'toonsmith/private'
import { byId } from './elements.js'

/** Laying out more than this in a textarea would stall the page at every key. */
const LONGEST_EDITED = 50_000
const PREVIEW = 5000
/** The command's own limit for what it holds whole. */
const LARGEST_FILE = 64 * 2 ** 20

/** The input, however it arrives: typed, pasted, dropped or opened. */
export class InputBox {
  /** All of it, with its own line ends, which a textarea would change. */
  text = ''
  private readonly area = byId<HTMLTextAreaElement>('input')

  /** @param onChange `isNew` is false for an edit of the same input. */
  constructor(private readonly onChange: (isNew: boolean) => void) {
    const { area } = this
    const picker = byId<HTMLInputElement>('file')
    area.oninput = (): void => {
      if (area.value.length > LONGEST_EDITED) this.set(area.value)
      else {
        this.text = area.value
        this.onChange(false)
      }
    }
    area.onpaste = (event): void => this.paste(event)
    byId('clear').onclick = (): void => {
      this.set('')
      area.focus()
    }
    byId('choose').onclick = (): void => picker.click()
    picker.onchange = async (): Promise<void> => {
      await this.open(picker.files)
      picker.value = ''
    }
    this.acceptDrops()
  }

  set(text: string, remark = ''): void {
    const isLong = text.length > LONGEST_EDITED
    this.text = text
    this.area.value = isLong ? text.slice(0, PREVIEW) : text
    this.area.readOnly = isLong
    const size = `All ${withCommas(text.length)} characters are used. The box shows their start, and cannot be edited.`
    this.say(`${remark} ${isLong ? size : ''}`.trim())
    this.onChange(true)
  }

  private say(remark: string): void {
    byId('held').textContent = remark
  }

  /** A short paste into the middle of a text is left to the browser, so that it can be undone. */
  private paste(event: ClipboardEvent): void {
    const { value, selectionStart, selectionEnd, readOnly } = this.area
    const pasted = event.clipboardData?.getData('text/plain') ?? ''
    const kept = readOnly ? ['', ''] : [value.slice(0, selectionStart), value.slice(selectionEnd)]
    const text = kept.join(pasted)
    if (pasted === '' || (text !== pasted && text.length <= LONGEST_EDITED)) return
    event.preventDefault()
    this.set(text)
  }

  private acceptDrops(): void {
    const mark = (isOver: boolean): boolean => document.body.classList.toggle('dropping', isOver)
    document.ondragover = (event): void => {
      event.preventDefault()
      mark(true)
    }
    document.ondragleave = (): void => void mark(false)
    document.ondrop = (event): void => {
      event.preventDefault()
      mark(false)
      const text = event.dataTransfer?.getData('text/plain')
      if (event.dataTransfer?.files.length) void this.open(event.dataTransfer.files)
      else if (text) this.set(text)
    }
  }

  private async open(files: FileList | null): Promise<void> {
    const [file, ...others] = files ?? []
    if (file === undefined) return
    const bytes = file.size > LARGEST_FILE ? undefined : await file.arrayBuffer().catch(() => undefined)
    const decoded = bytes && attempt(() => textOfFile(new Uint8Array(bytes)))
    const rest = others.length > 0 ? 'This page takes one file at a time; toonsmith compare takes many.' : ''
    if (decoded) this.set(decoded.text, `From ${file.name}. ${decoded.warning ?? rest}`)
    else
      this.say(
        `${file.name} was not opened. Expected a text file of up to ${LARGEST_FILE / 2 ** 20} MB, such as JSON or a log.`,
      )
  }
}

/** As the command reads it; `undefined` if it is no text at all. */
function textOfFile(bytes: Uint8Array): { text: string; warning?: string } | undefined {
  const source = { chunks: () => [bytes], complete: true }
  const encoding = detectEncoding(source)
  const text = [...decodeBytes(source, encoding)].join('')
  const warning =
    encoding.guess && 'It is not UTF-8, so it was read as Windows-1252. If it looks wrong, save it as UTF-8.'
  return text.includes('\0') ? undefined : { text, warning }
}
