import { URL_ELICITATION_REQUIRED } from '../tools/tool-error.js'
import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf, isObject } from '../value/value.js'
import type { CallRecorder, OpenCall } from './call-recorder.js'
import { withText } from './content-blocks.js'
import { remember } from './remember.js'
import type { ResultRewriter, Rewritten } from './result-rewriter.js'
import type { ToolCatalog } from './tool-catalog.js'

const KEPT_STRUCTURE =
  'Results also carry structuredContent, which was kept. A client that shows the model only that saves nothing. For Claude Code use --text-only (textOnly); docs/agents.md has the others.'

/** Finds a call's result wherever it arrives, at once or through a task. Each method returns its message if that stays. */
export class CallResults {
  private readonly tasks = new Map<string, OpenCall>()

  constructor(
    readonly rewriter: ResultRewriter,
    private readonly catalog: ToolCatalog,
    private readonly recorder: CallRecorder,
    private readonly warnOnce: (message: string) => void,
  ) {}

  end(): void {
    for (const call of this.tasks.values()) this.recorder.noteNoResult(call, 'no-answer')
  }

  /** For what holds a call's `result` or its `error`. */
  ofCall(call: OpenCall, holder: ValueObject): ValueObject {
    const { result } = holder
    if (!isObject(result)) return this.ofError(call, holder)
    const handle = result.resultType === 'task' ? result : result.task
    if (isObject(handle)) remember(this.tasks, String(handle.taskId), call)
    // A task's handle, or a request for more input, is not the tool's result yet.
    if (isObject(handle) || (result.resultType ?? 'complete') !== 'complete') return holder
    const shown = this.rewrite(call, result)
    return shown === result ? holder : { ...holder, result: shown }
  }

  /** For the response to any other request, which may be about a task. */
  ofTask(method: string, taskId: Value | undefined, response: ValueObject): ValueObject {
    const call = method.startsWith('tasks/') ? this.tasks.get(String(taskId)) : undefined
    const { result } = response
    if (call && method === 'tasks/result') return this.ofCall(call, response)
    if (!call || !isObject(result)) return response
    const shown = this.ofTaskState(result)
    return shown === result ? response : { ...response, result: shown }
  }

  /** From revision 2026-07-28 on, the state of a finished task holds its outcome. */
  ofTaskState(state: ValueObject): ValueObject {
    const call = this.tasks.get(String(state.taskId))
    if (call && state.status === 'cancelled') this.recorder.noteNoResult(call, 'cancelled')
    return call && isObject(state.result ?? state.error) ? this.ofCall(call, state) : state
  }

  private ofError(call: OpenCall, holder: ValueObject): ValueObject {
    const error = fieldsOf(holder.error)
    this.recorder.noteNoResult(call, 'protocol-error', String(error.message))
    const definition = error.code === URL_ELICITATION_REQUIRED ? undefined : this.catalog.explainOnce(call.tool)
    return definition ? { ...holder, error: { ...error, message: `${error.message}\n${definition}` } } : holder
  }

  private rewrite(call: OpenCall, result: ValueObject): ValueObject {
    let rewritten: Rewritten = { shown: result }
    try {
      rewritten = this.rewriter.rewrite(result, call, this.catalog.isReadByApp(call.tool))
      if (rewritten.shown !== result && rewritten.shown.structuredContent !== undefined) this.warnOnce(KEPT_STRUCTURE)
      if (result.isError === true) rewritten.shown = withText(rewritten.shown, this.catalog.explainOnce(call.tool))
    } finally {
      this.recorder.noteResult(call, result, rewritten)
    }
    return withText(rewritten.shown, call.mended.length > 0 ? `Arguments mended: ${call.mended.join('; ')}` : undefined)
  }
}
