import tab, { type Command } from '@bomb.sh/tab'
import { usageError } from '../failure/failures.js'
import { print } from '../io/output.js'
import { COMMANDS, type CommandEntry } from './command-table.js'
import { OFFERS } from './flags.js'

/** The answer that has no words, and lets the shell complete a file. */
const LEFT_TO_THE_SHELL = ':0\n'

/** `complete SHELL` prints a script, which then asks `complete -- WORDS` at each tab. */
export async function complete(words: string[]): Promise<void> {
  if (!process.argv.includes('--')) {
    if (!['bash', 'zsh'].includes(words[0]))
      throw usageError(
        `There is no completion for ${JSON.stringify(words[0])}`,
        'bash or zsh',
        'Try: toonsmith complete bash',
      )
    tab.setup('toonsmith', 'toonsmith', words[0])
    // The library's script for bash would never fall back on the names of files.
    return words[0] === 'bash' ? print('complete -o default -F __toonsmith_complete toonsmith\n') : undefined
  }
  if (!asksForOurWords(words)) return print(LEFT_TO_THE_SHELL)
  addFlags(tab, COMMANDS[0])
  for (const entry of COMMANDS) addFlags(tab.command(entry.name, entry.summary), entry)
  tab.parse(words)
}

/** Whether the last word is a flag, one of a flag's choices, or the start of a command. */
function asksForOurWords(words: string[]): boolean {
  const [last, before] = words.toReversed()
  const options = COMMANDS.flatMap((entry) => entry.options())
  if (last.startsWith('-') || options.some((option) => option.long === before && OFFERS.has(option))) return true
  return words.length === 1 && COMMANDS.some(({ name }) => name.startsWith(last))
}

function addFlags(command: Command, entry: CommandEntry): void {
  for (const option of entry.options()) {
    const { long = '', short, description } = option
    const offer = (suggest: (value: string, description: string) => void): void => {
      for (const choice of OFFERS.get(option) ?? []) suggest(choice, '')
    }
    if (option.required) command.option(long.slice(2), description, offer, short?.slice(1))
    else command.option(long.slice(2), description, short?.slice(1))
  }
}
