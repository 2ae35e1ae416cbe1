import { checkConfig } from 'toonsmith/settings'
import type { ToolSettings } from 'toonsmith/tools'
import { withExtras } from '../failure/failures.js'
import { Input } from '../io/input.js'

/** @param flags They overrule the file's defaults. */
export async function readConfig(
  path: string | undefined,
  flags?: ToolSettings,
): Promise<ReturnType<typeof checkConfig>> {
  const value = path === undefined ? {} : (await Input.load(path, {})).readSettings()
  try {
    return checkConfig(value, { overruled: flags })
  } catch (error) {
    throw withExtras(error, { file: path, status: 2 })
  }
}
