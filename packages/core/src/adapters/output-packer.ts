import { legendsIn, paysForLegends } from '../present/legends.js'
import type { Packed } from '../present/options.js'
import { interpret } from '../present/read/interpret.js'
import type { Origin } from '../present/source/origin.js'
import { originOfCommand } from '../present/source/origin.js'
import type { HookHost, HookOptions } from './claude-code.js'
import type { Streams } from './streams.js'
import { packStreams } from './streams.js'

const OUR_COMMAND = /(?:^|[\s/;&|(])toonsmith(?:\.cjs)?\s+(?:run|pack|convert|-)/

/** What our own command printed is already as the agent asked for it. */
export function originOfAgentCommand(command: string, isShown?: (word: string) => boolean): Origin | undefined {
  return OUR_COMMAND.test(command) ? 'raw' : originOfCommand(command, isShown)
}

/** Packs the texts of one event. No event knows of another, so each gives the legends that it needs and can pay for. */
export class OutputPacker {
  private readonly explained = new Set<string>()

  constructor(
    readonly options: HookOptions,
    private readonly host: Pick<HookHost, 'count' | 'keeperOf'>,
  ) {}

  pack(streams: Streams, origin: Origin | undefined, maxTokens: number | undefined): Streams {
    const { count, keeperOf } = this.host
    const what = interpret(streams.stdout, { origin })
    if (what.kind === 'verbatim') return streams
    const keepers = keeperOf && {
      stdout: keeperOf('stdout', streams.stdout, what.kind === 'data'),
      stderr: keeperOf('stderr', streams.stderr, false),
    }
    const wantsLegend = (packed: Packed, text: string, budget: number | undefined): boolean => {
      const legends = legendsIn(packed).filter((legend) => !this.explained.has(legend))
      if (this.options.legend === false || legends.length === 0 || !paysForLegends(packed, text, budget, count))
        return false
      for (const legend of legends) this.explained.add(legend)
      return true
    }
    const { stdout, stderr, overrun } = packStreams(
      streams,
      what,
      { maxTokens, fold: true, keepers, wantsLegend },
      count,
    )
    return overrun ? streams : { stdout, stderr }
  }
}
