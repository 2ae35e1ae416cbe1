// Scores digests of the labelled logs in a folder, or else times digests of up to 50 MB. Saves the figures for the report.
import { readLabelledLogs } from './cuts/labelled-logs.js'
import { measureDigestSpeed } from './cuts/measure-digest-speed.js'
import { measureRealLogs } from './cuts/measure-real-logs.js'
import { MACHINE, saveResults } from './results.js'

const [folder] = process.argv.slice(2)
if (folder === undefined) {
  const speeds = measureDigestSpeed()
  saveResults('cuts', { machine: MACHINE, speeds })
  console.table(speeds)
} else {
  const scores = measureRealLogs(readLabelledLogs(folder))
  saveResults('logs', scores)
  console.table(scores)
}
