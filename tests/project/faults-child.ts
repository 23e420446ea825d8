// Opens a project, tries one large change, and prints what happened as JSON.
import { messageOf } from '../../src/core/errors.ts'
import { extractDataset } from '../../src/main/project/datasets/extract.ts'
import { Project } from '../../src/main/project/project.ts'

const [path, flag] = process.argv.slice(2) as [string, string?]
const nobody = 65534
await Project.inMemory().close()
// Root may write to anything.
if (flag === '--unprivileged' && process.getuid?.() === 0) process.setuid?.(nobody)
process.on('SIGXFSZ', () => undefined)

try {
  const project = Project.open(path)
  const outcome = (work: Promise<unknown>) => work.then(() => 'done', messageOf)
  const write = await outcome(
    project.write('Long', (sql) => sql.run('UPDATE sets SET note = ?', 'x'.repeat(20_000))),
  )
  const { sets } = await project.read(extractDataset, project.node)
  await project.close()
  console.log(JSON.stringify({ readOnly: project.readOnly, write, sets: sets.length }))
} catch (error) {
  console.log(JSON.stringify({ refused: messageOf(error) }))
}
