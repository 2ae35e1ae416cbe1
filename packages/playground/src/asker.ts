import type { Answer, Question } from './messages.js'

/** The build puts worker.ts here. */
declare const WORKER_SOURCE: string

/** A question that is out of date may run this long. After that, a new worker is quicker than waiting for it. */
const PATIENCE_MS = 400

/** Asks the worker. Only the latest question gets its answer; a string says why there is none. */
export class Asker {
  private readonly url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }))
  private worker = this.start()
  private running: Question | undefined
  private latest: Question | undefined
  private restart: ReturnType<typeof setTimeout> | undefined

  constructor(private readonly onAnswer: (answer: Answer | string) => void) {}

  /** `undefined` withdraws the last question. */
  ask(question: Question | undefined): void {
    this.latest = question
    if (this.running === undefined) this.send()
    else if (question?.text !== this.running.text) {
      this.restart ??= setTimeout(() => {
        this.worker.terminate()
        this.worker = this.start()
        this.send()
      }, PATIENCE_MS)
    }
  }

  private send(): void {
    clearTimeout(this.restart)
    this.restart = undefined
    this.running = this.latest
    if (this.latest !== undefined) this.worker.postMessage(this.latest)
  }

  private start(): Worker {
    const worker = new Worker(this.url)
    worker.onmessage = ({ data }: MessageEvent<Answer | string>): void => this.receive(data)
    worker.onerror = (): void =>
      this.receive('The browser could not do this, perhaps for lack of memory. Try a part of the input.')
    return worker
  }

  private receive(answer: Answer | string): void {
    if (this.running === this.latest) {
      this.latest = undefined
      this.onAnswer(answer)
    }
    this.send()
  }
}
