import { attempt, decodeBytes, withCommas } from 'toonsmith/private'
import { byId } from './elements.js'

/** Laying out more than this in a textarea would stall the page at every key. */
const LONGEST_EDITED = 50_000
const PREVIEW = 5000
/** The command's own limit for what it holds whole. */
const LARGEST_FILE = 64 * 2 ** 20

/** How a new input came. An edit of the same input is none of these. */
export type Arrival = { as: 'sample' | 'text' } | { as: 'file'; name: string }

/** The input, however it arrives: typed, pasted, dropped or opened. */
export class InputBox {
  /** All of it, with its own line ends, which a textarea would change. */
  text = ''
  private readonly area = byId<HTMLTextAreaElement>('input')
  /** How it came, until it is edited. */
  private untouched: Arrival | undefined
  private isDraggedFromHere = false
  /** What a long input has replaced. The browser cannot undo what it never laid out. */
  private replaced: string | undefined

  constructor(private readonly onChange: (arrival?: Arrival) => void) {
    const { area } = this
    const picker = byId<HTMLInputElement>('file')
    area.oninput = (): void => {
      if (area.value.length > LONGEST_EDITED) this.set(area.value, { as: 'text' })
      else this.take(area.value)
    }
    area.onkeydown = ({ key, ctrlKey, metaKey }): void => {
      if (area.readOnly && key === 'z' && (ctrlKey || metaKey)) this.set(this.replaced ?? '', { as: 'text' })
    }
    document.onpaste = (event): void => this.paste(event)
    byId('clear').onclick = (): void => this.replace('')
    byId('choose').onclick = (): void => picker.click()
    picker.onchange = async (): Promise<void> => {
      await this.open(picker.files)
      picker.value = ''
    }
    this.acceptDrops()
  }

  set(text: string, arrival: Arrival, remark = ''): void {
    const isLong = text.length > LONGEST_EDITED
    this.replaced = this.text
    this.area.value = isLong ? text.slice(0, PREVIEW) : text
    this.area.readOnly = isLong
    const size = `All ${withCommas(text.length)} characters are used. The box shows their start, and cannot be edited.`
    this.say(`${remark} ${isLong ? size : ''}`.trim())
    this.take(text, arrival)
  }

  private take(text: string, arrival?: Arrival): void {
    this.text = text
    this.untouched = arrival
    this.onChange(arrival)
  }

  private say(remark: string): void {
    byId('held').textContent = remark
  }

  /** A paste replaces everything, unless it goes into the user's own text or into another field. */
  private paste(event: ClipboardEvent): void {
    const { area } = this
    const { value, selectionStart, selectionEnd, readOnly } = area
    const pasted = event.clipboardData?.getData('text/plain') ?? ''
    if (pasted === '' || (event.target instanceof HTMLInputElement && event.target.type === 'text')) return
    // After a whole input that came at once, another one is no sequel to it.
    const isSecond = this.untouched?.as === 'sample' || (this.untouched && selectionStart === value.length)
    const isInsertion = event.target === area && !readOnly && !isSecond
    const text = isInsertion ? value.slice(0, selectionStart) + pasted + value.slice(selectionEnd) : pasted
    if (text !== pasted && text.length <= LONGEST_EDITED) return
    event.preventDefault()
    this.replace(text)
  }

  private replace(text: string): void {
    const { area } = this
    area.focus({ preventScroll: true })
    if (area.readOnly || text.length > LONGEST_EDITED) this.set(text, { as: 'text' })
    else {
      // Only this command leaves the change in the browser's history, to be undone.
      area.select()
      document.execCommand(text === '' ? 'delete' : 'insertText', false, text)
      this.say('')
      this.take(text, { as: 'text' })
    }
  }

  private acceptDrops(): void {
    const mark = (isOver: boolean): boolean => document.body.classList.toggle('dropping', isOver)
    // Words that are dragged within the page are the browser's business, and no new input.
    document.ondragstart = document.ondragend = ({ type }): void => {
      this.isDraggedFromHere = type === 'dragstart'
    }
    document.ondragover = (event): void => {
      if (this.isDraggedFromHere) return
      event.preventDefault()
      mark(true)
    }
    document.ondragleave = (): void => void mark(false)
    document.ondrop = (event): void => {
      if (this.isDraggedFromHere) return
      event.preventDefault()
      mark(false)
      const text = event.dataTransfer?.getData('text/plain')
      if (event.dataTransfer?.files.length) void this.open(event.dataTransfer.files)
      else if (text) this.set(text, { as: 'text' })
    }
  }

  private async open(files: FileList | null): Promise<void> {
    const [file, ...others] = files ?? []
    if (file === undefined) return
    const bytes = file.size > LARGEST_FILE ? undefined : await file.arrayBuffer().catch(() => undefined)
    const decoded = bytes && attempt(() => [...decodeBytes({ chunks: () => [new Uint8Array(bytes)], complete: true })])
    const rest = others.length > 0 ? 'This page takes one file at a time; toonsmith compare takes many.' : ''
    if (decoded) this.set(decoded.join(''), { as: 'file', name: file.name }, `From ${file.name}. ${rest}`)
    else
      this.say(
        `${file.name} was not opened. Expected a text file in UTF-8, of up to ${LARGEST_FILE / 2 ** 20} MB, such as JSON or a log.`,
      )
  }
}
