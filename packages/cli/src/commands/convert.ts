import { convertAuto } from '../convert/convert-auto.js'
import type { ConvertFlags } from '../convert/convert-flags.js'
import { settleFlags } from '../convert/convert-flags.js'
import { convertTo } from '../convert/convert-to.js'
import { filterEach } from '../filter/filter-each.js'
import { filterWhole } from '../filter/filter-whole.js'
import { follow } from '../follow/follow.js'
import { ByteSource } from '../io/byte-source.js'
import { Input } from '../io/input.js'
import { checkOutput } from '../io/output.js'

export async function convert([path]: string[], given: ConvertFlags): Promise<void> {
  const flags = settleFlags(path, given)
  checkOutput(flags, path)
  const source = ByteSource.open(path)
  try {
    if (flags.follow) await follow(source, flags)
    else if (flags.each) await filterEach(new Input(source, flags), flags)
    else if (flags.jq !== undefined) await filterWhole(new Input(source, flags), flags.jq, flags)
    else await (flags.to === 'auto' ? convertAuto : convertTo)(new Input(source, flags), flags)
  } finally {
    source.close()
  }
}
