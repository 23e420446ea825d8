// Times the merge of two copies of a project, each with so many random edits, and an edit itself:
//
//   node bench/merge.ts INPUT PROTO-LANGUAGE [EDITS]
import { copyFileSync, mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { messageOf } from '../src/core/errors.ts'
import { Random } from '../src/core/math/random.ts'
import { importInto } from '../src/main/operations/import/importing.ts'
import { readInput } from '../src/main/operations/import/input.ts'
import { mergeCopy, readCopy } from '../src/main/operations/merging/merge.ts'
import { applyEdit } from '../src/main/project/edits/apply.ts'
import { Project } from '../src/main/project/project.ts'
import type { Edit } from '../src/shared/lexicon/edits.ts'
import { describeChanges } from '../src/shared/merging/contract.ts'
import { pool } from './support/trial.ts'

const [input = '', proto, count = '500'] = process.argv.slice(2)
const folder = mkdtempSync(join(tmpdir(), 'urform-merge-'))
const [mine, theirs] = [join(folder, 'mine.urform'), join(folder, 'theirs.urform')]
await (await importInto(mine, input, await readInput(input, { proto }))).close()
copyFileSync(mine, theirs)

async function edited(path: string, seed: number): Promise<Project> {
  const [project, random] = [Project.open(path), new Random(seed)]
  const rows = await project.read((sql) =>
    sql.all<{ set: number; form: number; member: number; text: string }>(
      'SELECT set_id AS "set", form_id AS form, id AS member, text FROM members',
    ),
  )
  const chosen = random.shuffled(rows).slice(0, Number(count))
  const started = performance.now()
  for (const [index, { set, form, member, text }] of chosen.entries()) {
    const edits: Edit[] = [
      { kind: 'changeForm', form, text: `${text}${'aiu'[seed]}` },
      { kind: 'setCells', cells: [{ set, column: 'note', text: `Note ${seed}.${index}` }] },
      { kind: 'accept', set, segments: ['t', 'aiu'[seed]!] },
      { kind: 'moveMembers', members: [member], to: rows[random.int(rows.length)]!.set },
      { kind: 'removeForms', forms: [form] },
    ]
    // An earlier edit may have deleted the form.
    await applyEdit(project, edits[index % edits.length]!).catch(messageOf)
  }
  console.log(`An edit takes ${((performance.now() - started) / chosen.length).toFixed(1)} ms.`)
  return project
}

await (await edited(theirs, 1)).close()
const project = await edited(mine, 2)
project.pool = pool
const started = performance.now()
const report = await mergeCopy(project, await readCopy(project, theirs))
const seconds = ((performance.now() - started) / 1000).toFixed(1)
console.log(`${describeChanges(report).join('; ')}; ${report.disagreements} disagreements.`)
console.log(
  `The merge takes ${seconds} s, with its backup. The file has ${(statSync(mine).size / 2 ** 20).toFixed(1)} MB.`,
)
await project.close()
rmSync(folder, { recursive: true })
