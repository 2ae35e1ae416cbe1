import { resolve } from 'node:path'
import { Command, Option } from 'commander'
import { inRoot } from './locations.js'
import { saveResults } from './results.js'
import { type Plan, Sitting, startSitting } from './trial/by-commands.js'
import { CONSTRAINED, NATIVE, sitByEndpoint } from './trial/by-endpoint.js'
import { ownTasks } from './trial/own-tasks.js'
import { publicTasks } from './trial/public-tasks.js'
import { readSteps } from './trial/record.js'
import { COLUMNS, outcomesOf, scoreRows } from './trial/scores.js'
import { SETTINGS, type Setting } from './trial/served.js'
import type { Task } from './trial/task.js'

interface AskFlags {
  endpoint: string
  model: string
  settings: Setting[]
  mostCalls: string
  small?: boolean
  yes?: boolean
}

const SMALL_PAPER = 30

const program = new Command('npm run trial --')
  .option('--questions <folder>', 'the public questions; without it, only our own')
  .option('--tools <names>', 'only the questions on these tools', (names) => names.split(','))

function tasksOf({ questions, tools }: Omit<Plan, 'setting'> = program.opts()): Task[] {
  const all = [...(questions === undefined ? [] : publicTasks(questions)), ...ownTasks()]
  return all.filter(({ tool }) => tools?.includes(tool) ?? true)
}

/** The first question on every tool, then the second, and so on, so that a sitting that stops early is still varied. */
function smallPaper(tasks: Task[]): Task[] {
  const turnOf = (task: Task): number => tasks.filter(({ tool }) => tool === task.tool).indexOf(task)
  return tasks
    .filter(({ needsAll }) => !needsAll)
    .toSorted((a, b) => turnOf(a) - turnOf(b))
    .slice(0, SMALL_PAPER)
}

function mark(records: string[]): void {
  const outcomes = outcomesOf(records.flatMap(readSteps), tasksOf())
  if (outcomes.length === 0) program.error(`${records.join(', ')} answers none of these questions.`)
  const rows = scoreRows(outcomes, ['all', 'new tool', 'known tool', 'needs all'])
  console.log([COLUMNS, ...rows].map((row) => row.join('\t')).join('\n'))
  for (const { task, setting } of outcomes.filter(({ right }) => !right)) console.log(`wrong in ${setting}: ${task}`)
}

const inSitting = async (folder: string, act: (sitting: Sitting) => Promise<string>): Promise<void> =>
  console.log(await act(new Sitting(folder, tasksOf)))

program
  .command('start <folder>')
  .description('start a sitting for a model that runs the three commands below')
  .addOption(new Option('--setting <name>').choices(Object.keys(SETTINGS)).makeOptionMandatory())
  .action((folder: string, { setting }: Plan) => {
    const { questions, tools } = program.opts()
    startSitting(folder, { setting, tools, questions: questions && resolve(questions) })
  })
program
  .command('question <folder>')
  .description('print the open question')
  .action((folder: string) => inSitting(folder, (sitting) => sitting.ask()))
program
  .command('call <folder> <tool> <json>')
  .description('call a tool')
  .action((folder: string, tool: string, json: string) =>
    inSitting(folder, (sitting) => sitting.call(tool, JSON.parse(json))),
  )
program
  .command('answer <folder> <text>')
  .description('answer, and print the next question')
  .action((folder: string, text: string) => inSitting(folder, (sitting) => sitting.answer(text)))

program.command('mark <records...>').description('mark records; the first setting is the baseline').action(mark)

program
  .command('publish')
  .description('mark the records in bench/trial, and save the figures for the report')
  .action(() => {
    if (program.opts().questions === undefined)
      program.error('Our records need the public questions: add --questions FOLDER.')
    const marked = (name: string): unknown[] => [
      name,
      outcomesOf(readSteps(inRoot(`bench/trial/${name}.jsonl`)), tasksOf()),
    ]
    saveResults('trial', Object.fromEntries(['claude', 'smollm3'].map(marked)))
  })

program
  .command('ask <record>')
  .description('with --yes, let an OpenAI-compatible endpoint sit the trial (key: OPENAI_API_KEY), and mark it')
  .requiredOption('--endpoint <url>', 'such as http://localhost:8000/v1')
  .requiredOption('--model <name>')
  .addOption(new Option('--settings <names...>').choices(Object.keys(SETTINGS)).default(['json', 'spelling', 'budget']))
  .option('--most-calls <n>', 'for one question', '8')
  .option(
    '--small',
    'for small models: 30 questions, each in a new context with its first call made, and replies held to a schema',
  )
  .option('--yes', 'go ahead')
  .action(async (record: string, { endpoint: url, model, settings, mostCalls, small, yes }: AskFlags) => {
    const tasks = small ? smallPaper(tasksOf()) : tasksOf()
    console.log(
      `${tasks.length} questions in each of ${settings.join(', ')}. A response takes up to 30,000 tokens as JSON.`,
    )
    if (!yes) return console.log('Nothing was sent. Add --yes to go ahead.')
    const endpoint = { url, model, key: process.env.OPENAI_API_KEY }
    await sitByEndpoint(
      tasks,
      settings,
      { endpoint, manner: small ? CONSTRAINED : NATIVE, mostCalls: Number(mostCalls) },
      record,
    )
    mark([record])
  })

await program.parseAsync().catch((error: Error) => program.error(error.message))
