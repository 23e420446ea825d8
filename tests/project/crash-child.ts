// Follows the script from a given step until it is killed, and prints each step once it is confirmed.
import { existsSync, readFileSync, writeSync } from 'node:fs'
import type { Dataset } from '../../src/core/lexicon/dataset.ts'
import { Project } from '../../src/main/project/project.ts'
import { actionAt, perform } from './crash-script.ts'

const [path, datasetPath, from] = process.argv.slice(2) as [string, string, string]
const dataset = JSON.parse(readFileSync(datasetPath, 'utf8')) as Dataset
await Project.inMemory().close()
writeSync(1, 'ready\n')

let step = Number(from)
const isNew = !existsSync(path)
const project = isNew ? await Project.create(path, (draft) => perform(draft, 0, dataset)) : Project.open(path)
if (isNew) writeSync(1, `${step++}\n`)
// With so small a cache, unfinished changes reach the file, as those of a large import do.
await project.read((sql) => sql.run('PRAGMA cache_size = 4'))
for (; ; step++) {
  // A backup runs beside the changes, so that kills meet it too.
  if (actionAt(step) === 'import') void project.backUp('import')
  await perform(project, step, dataset)
  writeSync(1, `${step}\n`)
  await new Promise(setImmediate)
}
