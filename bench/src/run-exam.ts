import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Command } from 'commander'
import { countTokens } from 'toonsmith/tokens'
import { loadCorpus } from './corpus/load-corpus.js'
import { askEndpoint, unanswered } from './exam/ask-endpoint.js'
import { describeMarks, markSheets, readReplies } from './exam/mark.js'
import { buildSheets, type Sheet } from './exam/sheets.js'

const program = new Command('npm run exam --')
  .option('--seed <n>', 'chooses the questions', '1')
  .option('--corpus <folder>', 'your own documents')
const sheets = (): Sheet[] => buildSheets(loadCorpus(program.opts().corpus), Number(program.opts().seed))

function mark(answers: string): void {
  const all = sheets()
  const missing = unanswered(all, answers).length
  if (missing === all.length)
    program.error(`${answers} answers no sheet of this exam. Use the same --seed and --corpus as for the sheets.`)
  console.log(describeMarks(markSheets(all, readReplies(answers))))
  if (missing > 0)
    console.log(
      `${missing} of ${all.length} sheets have no reply and are not counted, so formats may have had different questions.`,
    )
}

program
  .command('sheets <folder>')
  .description('write each prompt to ID.txt, to be answered in lines of {"sheet": ID, "reply": TEXT}')
  .action((folder: string) => {
    mkdirSync(folder, { recursive: true })
    for (const { id, prompt } of sheets()) writeFileSync(join(folder, `${id}.txt`), prompt)
  })

program.command('mark <answers>').description('mark a file of replies').action(mark)

program
  .command('ask <answers>')
  .description(
    'estimate the cost; with --yes, ask an OpenAI-compatible endpoint (key: OPENAI_API_KEY) and mark its replies',
  )
  .requiredOption('--endpoint <url>', 'such as http://localhost:8000/v1')
  .requiredOption('--model <name>')
  .option('--price <per million input tokens>')
  .option('--yes', 'go ahead')
  .action(async (answers: string, flags: { endpoint: string; model: string; price?: string; yes?: boolean }) => {
    const open = unanswered(sheets(), answers)
    const tokens = open.reduce((sum, { prompt }) => sum + countTokens(prompt), 0)
    const cost = flags.price ? `, which cost about ${((tokens * Number(flags.price)) / 1e6).toFixed(2)}` : ''
    console.log(
      `${open.length} requests with about ${tokens.toLocaleString('en-US')} input tokens${cost}. Output is extra.`,
    )
    if (!flags.yes) return console.log('Nothing was sent. Add --yes to go ahead.')
    await askEndpoint(open, { url: flags.endpoint, model: flags.model, key: process.env.OPENAI_API_KEY }, answers)
    mark(answers)
  })

await program.parseAsync().catch((error: Error) => program.error(error.message))
