/** What a model is told of a failed call. */
export interface Failure {
  /** What is wrong, quoting the input. */
  message: string
  expected?: string
  /** A call that works. An object is shown as JSON. */
  example?: unknown
  /** What the model might do instead. */
  next?: string | readonly string[]
}
