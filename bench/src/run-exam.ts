import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Command } from 'commander'
import { countTokens } from 'toonsmith/tokens'
import { loadCorpus } from './corpus/load-corpus.js'
import { loadShell } from './corpus/shell-commands.js'
import { askEndpoint, unanswered } from './exam/ask-endpoint.js'
import { markSheets, readReplies } from './exam/mark.js'
import { buildPaper, type Paper } from './exam/paper.js'
import { describeMarks } from './exam/scores.js'
import { type Sheet, sheetsOf } from './exam/sheets.js'

interface AskFlags {
  endpoint: string
  model: string
  price?: string
  constrain?: boolean
  yes?: boolean
}

const program = new Command('npm run exam --')
  .option('--paper <file>', 'a saved paper, instead of the options below')
  .option('--seed <n>', 'chooses the questions', '1')
  .option('--corpus <folder>', 'your own documents')
  .option('--short', 'for small models: look-ups in short documents, one to a sheet')
  .option('--names', 'only questions whose answers lie behind names')
  .option('--rivals', 'also TRON, GCF, YAML, XML and indented JSON')

function paper(): Paper {
  const { paper: saved, corpus, seed, short, names, rivals } = program.opts()
  if (saved !== undefined) return JSON.parse(readFileSync(saved, 'utf8'))
  return buildPaper(loadCorpus(corpus), corpus === undefined ? loadShell() : [], {
    seed: Number(seed),
    short,
    names,
    rivals,
  })
}

const sheets = (): Sheet[] => sheetsOf(paper())

function mark(answers: string): void {
  const all = sheets()
  const missing = unanswered(all, answers).length
  if (missing === all.length)
    program.error(
      `${answers} answers no sheet of this exam. Give the same --paper, or other options, as for the sheets.`,
    )
  console.log(describeMarks(markSheets(all, readReplies(answers))))
  if (missing > 0)
    console.log(
      `${missing} of ${all.length} sheets have no reply and are not counted, so formats may have had different questions.`,
    )
}

program
  .command('save <file>')
  .description('save the paper with its answers, to be given as --paper')
  .action((file: string) => writeFileSync(file, `${JSON.stringify(paper(), null, 1)}\n`))

program
  .command('sheets <folder>')
  .description('write each prompt to FORMAT/ID.txt, to be answered in lines of {"sheet": ID, "reply": TEXT}')
  .action((folder: string) => {
    for (const { id, format, prompt } of sheets()) {
      const own = join(folder, format.replaceAll(' ', '-'))
      mkdirSync(own, { recursive: true })
      writeFileSync(join(own, `${id}.txt`), prompt)
    }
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
  .option('--constrain', 'hold replies to a JSON schema, at temperature 0')
  .option('--yes', 'go ahead')
  .action(async (answers: string, flags: AskFlags) => {
    const open = unanswered(sheets(), answers)
    const tokens = open.reduce((sum, { prompt }) => sum + countTokens(prompt), 0)
    const cost = flags.price ? `, which cost about ${((tokens * Number(flags.price)) / 1e6).toFixed(2)}` : ''
    console.log(
      `${open.length} requests with about ${tokens.toLocaleString('en-US')} input tokens${cost}. Output is extra.`,
    )
    if (!flags.yes) return console.log('Nothing was sent. Add --yes to go ahead.')
    await askEndpoint(open, { ...flags, url: flags.endpoint, key: process.env.OPENAI_API_KEY }, answers)
    mark(answers)
  })

await program.parseAsync().catch((error: Error) => program.error(error.message))
