// Times the encoders with and without names, and saves the figures for the report.
import { loadCorpus } from './corpus/load-corpus.js'
import { loadShell } from './corpus/shell-commands.js'
import { MACHINE, saveResults } from './results.js'
import { measureNames } from './speed/names-speed.js'

const speeds = await measureNames(loadCorpus(), loadShell())
console.table(speeds)
saveResults('names', { machine: MACHINE, speeds })
