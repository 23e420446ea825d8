// Merges a copy into a project, and is killed once all is written but the commit.
import Sqlite from 'better-sqlite3'
import { mergeCopy, readCopy } from '../../src/main/operations/merging/merge.ts'
import { Project } from '../../src/main/project/project.ts'

const [path, other] = process.argv.slice(2) as [string, string]
const project = Project.open(path)
const copy = await readCopy(project, other)
// With so small a cache, unfinished changes reach the file.
await project.read((sql) => sql.run('PRAGMA cache_size = 1'))
const { exec } = Sqlite.prototype
Sqlite.prototype.exec = function (source: string) {
  if (source === 'COMMIT') process.kill(process.pid, 'SIGKILL')
  return exec.call(this, source)
}
await mergeCopy(project, copy)
